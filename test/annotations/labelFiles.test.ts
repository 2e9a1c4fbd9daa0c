import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { anaforaPath, writeAnafora } from "../../lib/annotations/anafora.ts";
import { holdsItsText, labelStem, pickLabelFile, readLabelFile } from "../../lib/annotations/labelFiles.ts";
import { readGuidelineCorpus, readNoteCorpus } from "../../lib/annotations/readCorpus.ts";

const TEXT = "Fever since the weekend.";
const LABELS = { mentions: [{ kind: "event", start: 0, end: 5 }], links: [] };
const ANN = "T1\tEVENT 0 5\tFever\n";
const XMI = `<XMI><EVENT begin="0" end="5"/><Sofa sofaString="${TEXT}"/></XMI>`;
const file = (path, content) => ({ path, bytes: Buffer.from(content) });

it.each([
  ["n/n.Temporal-Relation.gold.completed.xml", "n/n"],
  ["a.txt/a.txt.Temporal.someone.inprogress.xml", "a.txt/a.txt"],
  ["v1.2/note.3.ann", "v1.2/note.3.md"],
  ["note.001.ann", "note.001"],
  ["a.ann.gz", "a.TXT"],
])("pairs %s with %s", (labels, text) => expect(labelStem(labels)).toBe(labelStem(text)));

it("keeps apart texts that differ after a dot", () => expect(labelStem("note.001")).not.toBe(labelStem("note.002")));

it("picks people's finished temporal labels first", () => {
  const paths = [
    "n.Temporal-Relation.gold.completed.xml",
    "n.Temporal-Entity.gold.completed.xml",
    "n.Temporal-Relation.gold.inprogress.xml",
    "n.Temporal-Relation.someone.completed.xml",
    "n.Temporal-Relation.system.completed.xml",
    "n.Coreference.gold.completed.xml",
  ];
  const picked = paths.map(
    (_, index) =>
      pickLabelFile(
        paths
          .slice(index)
          .reverse()
          .map((path) => ({ path })),
      ).path,
  );
  expect(picked).toEqual(paths);
});

it("tells formats and kinds apart by their contents", () => {
  expect([file("a.xml", XMI), file("a.xml", writeAnafora("a", LABELS))].map(holdsItsText)).toEqual([true, false]);
  expect(readLabelFile(file("a.ann", "T1\tCondition 0 5\tFever"), TEXT).kind).toBe("guidelines");
  expect(readLabelFile(file("a.ann", ""), TEXT, "notes").labels).toEqual({ mentions: [], links: [] });
  expect(() => readLabelFile(file("a.ann", ANN), TEXT, "guidelines")).toThrow(/for notes, not guidelines/);
  expect(() => readLabelFile(file("a.ann", ANN))).toThrow(/have no text/);
  expect(() => readLabelFile(file("a.ann", "T1\tDrug 0 5\tFever"), TEXT)).toThrow(/no label of type EVENT/);
});

describe("a corpus", () => {
  function folderOf(files) {
    const folder = mkdtempSync(join(tmpdir(), "corpus-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  }

  it("may mix the three formats, and leaves out what has no labels", async () => {
    const folder = folderOf({
      "manifest.csv": "file,patient_id,created_at\na/a,007,2019-03-04",
      "a/a": TEXT,
      [anaforaPath("a")]: writeAnafora("a", LABELS),
      "b.txt": `${TEXT}\nDate of service: 03/05/2019`,
      "b.ann": ANN,
      "c.xmi": XMI,
      "d.txt": TEXT,
      "d.ann": "",
      "sources.tsv": "a\tb",
    });
    expect(await readNoteCorpus(folder)).toMatchObject([
      { name: "a", text: TEXT, language: "en", patientId: "007", createdAt: "2019-03-04", labels: LABELS },
      { name: "b", createdAt: "2019-03-05", labels: LABELS },
      { name: "c", text: TEXT, labels: LABELS },
    ]);
  });

  it("gives a guideline its layout and language", async () => {
    const folder = folderOf({
      "g.md": "# En cas de fièvre\n\nIl est recommandé de boire de l'eau.",
      "g.ann": "T1\tCondition 2 18\tEn cas de fièvre",
    });
    expect(await readGuidelineCorpus(folder)).toMatchObject([
      { language: "fr", blocks: [{ kind: "heading" }, { kind: "paragraph" }] },
    ]);
  });

  it("names the file that it cannot use", async () => {
    await expect(readNoteCorpus(folderOf({ "a.txt": "Cough.", "a.ann": ANN }))).rejects.toThrow(
      /^a\.ann: The labels do not fit/,
    );
    await expect(readNoteCorpus(folderOf({ "a.zip": "junk" }))).rejects.toThrow(/^a\.zip: /);
    await expect(readNoteCorpus(join(folderOf({}), "missing"))).rejects.toThrow(/no corpus at/);
  });
});
