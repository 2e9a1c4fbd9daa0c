import {
  degrees,
  drawObject,
  PDFDocument,
  PDFHexString,
  popGraphicsState,
  pushGraphicsState,
  StandardFonts,
  scale,
} from "pdf-lib";
import { describe, expect, it } from "vitest";
import { emphasised, outline, read } from "./outline.ts";

/** Each page is a function that draws on it. `write` sets lines downwards from `top`. */
async function pdf(...pages) {
  const file = await PDFDocument.create();
  const fonts = {
    plain: await file.embedFont(StandardFonts.Helvetica),
    bold: await file.embedFont(StandardFonts.HelveticaBold),
  };
  for (const draw of pages) {
    const page = file.addPage([600, 800]);
    const write = (x, top, lines, { font = "plain", size = 10, ...rest } = {}) => {
      for (const [i, line] of [lines].flat().entries())
        page.drawText(line, { x, y: 800 - top - 1.2 * size * i, size, font: fonts[font], ...rest });
    };
    await draw(write, page, file);
  }
  return file.save();
}

const LEFT = [
  "Gout is a common disease of the joints and its",
  "treatment is simple in most of the adults who",
  "come with a first attack. The usual first treat-",
  "ment is colchicine, which is given in a low-",
  "dose course for a few days and is stopped as",
  "soon as the pain and the swelling are gone or",
];
const RIGHT = [
  "the patient has any sign of harm from the drug.",
  "A low-dose course is as good as any other and",
  "is less likely to upset the stomach of an older",
  "person who takes several other drugs each day",
  "and who lives alone with no one near to help in",
  "the night or to call for a doctor if there is need.",
];

describe("a guideline", async () => {
  const framed = (number, draw) => (write, page) => {
    write(50, 40, "Gout in adults", { size: 8 });
    write(280, 770, `Page ${number} of 4`, { size: 8 });
    draw(write, page);
  };
  const document = await read(
    "pdf",
    await pdf(
      (write) =>
        write(50, 150, [
          "Contents",
          "Treatment ........ 2",
          "Dose ........ 3",
          "Tests ........ 3",
          "References ........ 4",
        ]),
      framed(2, (write) => {
        write(50, 130, "Treatment", { font: "bold", size: 16 });
        // Drawn across the page, so that only geometry shows the columns.
        for (const [i, line] of LEFT.entries())
          for (const [x, text] of [
            [50, line],
            [310, RIGHT[i]],
          ])
            write(x, 160 + 12 * i, text);
        write(150, 500, "DRAFT", { size: 60, rotate: degrees(45) });
      }),
      framed(3, (write, page) => {
        write(50, 130, "Dose", { font: "bold", size: 12 });
        write(50, 150, "• If frail:");
        write(70, 162, "– halve it");
        page.drawCircle({ x: 52, y: 800 - 171, size: 1.5 });
        write(60, 174, "Rest the joint.");
        for (const x of [50, 50.3]) write(x, 210, "Tests", { size: 12 });
        for (const [x, width] of [
          [50, 30],
          [80, 400],
        ])
          page.drawRectangle({ x, y: 550, width, height: 20, borderWidth: 1 });
        write(55, 243, "B");
        write(85, 243, "Measure urate in every adult four weeks after the attack has ended.");
        for (const [i, cells] of [
          ["Drug", "Dose"],
          ["Colchicine", "1 mg"],
          ["Naproxen", "500 mg"],
        ].entries()) {
          for (const [j, cell] of cells.entries()) write(50 + 150 * j, 300 + 14 * i, cell);
        }
      }),
      framed(4, (write) => {
        write(50, 130, "References", { font: "bold", size: 16 });
        write(50, 160, [
          "1. Ames A. Gout. Joints 2001;1:2.",
          "2. Bell B. Urate. Joints 2002;2:3.",
          "3. Cole C. Pain. Joints 2003;3:4.",
        ]);
      }),
    ),
  );

  it("follows columns, undoes hyphens, finds the layout and drops the furniture", () => {
    expect(outline(document)).toEqual([
      "H1 Treatment",
      `P0 ${[...LEFT, ...RIGHT].join(" ").replace("treat- ", "treat").replace("low- ", "low-")}`,
      "H2 Dose",
      "I1 If frail:",
      "I2 halve it",
      "I1 Rest the joint.",
      "H2 Tests",
      "P0 Measure urate in every adult four weeks after the attack has ended.",
      "T0 Drug\tDose\nColchicine\t1 mg\nNaproxen\t500 mg",
    ]);
  });

  it("keeps pages, grades and emphasis, and names the table's page", () => {
    expect(document.blocks.map(({ page }) => page)).toEqual([2, 2, 3, 3, 3, 3, 3, 3, 3]);
    expect(document.blocks.at(-2).label).toBe("B");
    expect(emphasised(document)).toEqual(["bold Treatment", "bold Dose", "bold Tests"]);
    expect(document.warnings).toEqual([expect.stringMatching(/^The table on page 3 was not analysed/)]);
  });
});

it("loses nothing of a letter", async () => {
  const lines = ["Date of service: 03/14/2026", "aspirin 75 mg daily", "ramipril 5 mg", "References"];
  const { text } = await read(
    "pdf",
    await pdf((write, page, file) => {
      write(50, 30, "Riverside Clinic");
      write(50, 130, [LEFT[0] + LEFT[1], "ends here."]);
      write(50, 170, lines);
      write(50, 250, "Platelets 150 x 10");
      write(129.5, 246, "9", { size: 6 });
      write(20, 500, "Ward seven", { rotate: degrees(90) });
      write(300, 780, "2026");
      const field = file.getForm().createTextField("allergy");
      field.setText("Penicillin rash");
      field.addToPage(page, { x: 50, y: 400 });
    }),
  );
  for (const kept of [lines.join("\n"), "Riverside Clinic", "150 x 10⁹", "Ward seven", "\n2026", "Penicillin rash"])
    expect(text).toContain(kept);
});

it("keeps a running letterhead once, joins a sentence across pages, and names a page without text", async () => {
  const page = (lines) => (write) => {
    write(50, 40, "Jane Roe, seen 03/14/2026");
    write(50, 400, lines);
  };
  const document = await read("pdf", await pdf(page(LEFT.slice(0, 2)), page("come with a first attack."), () => {}));
  expect(outline(document)).toEqual([
    "P0 Jane Roe, seen 03/14/2026",
    `P0 ${LEFT[0]} ${LEFT[1]} come with a first attack.`,
  ]);
  expect(document.warnings).toEqual(["No text was found on page 3 (blank, or a picture with no legible print)"]);
});

it("reads a page that is set sideways", async () => {
  const bytes = await pdf((write) => write(100, 700, "No fever today.", { rotate: degrees(90) }));
  expect((await read("pdf", bytes)).text).toBe("No fever today.\n");
});

const scan =
  (stamp) =>
  (write, page, { context }) => {
    const picture = {
      Type: "XObject",
      Subtype: "Image",
      Width: 800,
      Height: 1000,
      BitsPerComponent: 1,
      ColorSpace: "DeviceGray",
    };
    const name = page.node.newXObject("Scan", context.register(context.flateStream(new Uint8Array(100_000), picture)));
    page.pushOperators(pushGraphicsState(), scale(600, 800), drawObject(name), popGraphicsState());
    write(50, 20, stamp);
  };

function encrypt(_write, _page, { context }) {
  const key = PDFHexString.of("ab".repeat(32));
  context.trailerInfo.Encrypt = context.register(
    context.obj({ Filter: "Standard", V: 1, R: 2, P: -1, O: key, U: key }),
  );
  context.trailerInfo.ID = context.obj([key, key]);
}

it.each([
  ["limit of 30 scanned pages", () => pdf(...Array(31).fill(scan("")))],
  ["OCR found no legible print", () => pdf(scan("Fax 0113 555 0100"))],
  ["is empty", () => pdf(() => {})],
  ["is encrypted", () => pdf(encrypt)],
  ["is broken", async () => (await pdf((write) => write(50, 50, "a"))).slice(0, 200)],
  ["is broken", () => "plain text"],
  ["limit of 1,000 pages", () => pdf(...Array(1001).fill(() => {}))],
  [
    "bytes once unpacked",
    () => pdf((_write, _page, { context }) => context.register(context.flateStream(new Uint8Array(33_000_000)))),
  ],
])("refuses a file with: %s", async (cause, build) => {
  await expect(read("pdf", await build())).rejects.toThrow(cause);
});
