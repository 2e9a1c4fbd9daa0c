import { expect, test } from "vitest";
import { jsonl } from "../../support/hospital.ts";
import { event, labelled, uploadLabelled } from "../../support/labelled.ts";
import { uploadExamples, withViewer } from "./fixture.ts";

const COMPLAINTS =
  `asthma gout anemia migraine psoriasis eczema cough diarrhea insomnia vertigo arthritis bronchitis sinusitis
  glaucoma cataract hepatitis pancreatitis cellulitis tinnitus constipation`.split(/\s+/);
const DRUGS = "aspirin metformin warfarin omeprazole sertraline atenolol prednisone furosemide".split(" ");

const visit = (n) => ({
  patient_id: "hundred",
  created_at: new Date(Date.UTC(2019, 0, 1 + 14 * n)).toISOString().slice(0, 10),
  text: `She has ${COMPLAINTS[n % 20]}. She denies chest pain. She takes ${DRUGS[n % 8]}. Blood pressure ${110 + (n % 30)}/80 today.`,
});

async function fill(h) {
  await uploadExamples(h);
  await h.upload("notes/visits/n.jsonl", jsonl(...Array.from({ length: 100 }, (_, n) => visit(n))));
  const marked = Array.from({ length: 450 }, (_, index) => `${event(`sign${index}`)}.`).join("\n\n");
  await uploadLabelled(h, "long", labelled(marked), { patient_id: "long", created_at: "2024-01-01" });
}

const centre = (locator) => locator.boundingBox().then(({ x, width }) => x + width / 2);

withViewer({ fill }, (v) => {
  const row = (section, name) =>
    v.page
      .locator(`section:is(#${section}, .${section}) .row`)
      .filter({ has: v.page.getByText(name, { exact: true }) });
  const link = (name) => v.page.getByRole("link", { name, exact: true });
  const names = () => v.page.locator(".row bdi").allInnerTexts();
  const quoted = (words) => v.page.locator("blockquote", { hasText: words }).waitFor();
  const scrolled = () => v.page.locator("main").evaluate((main) => main.scrollTop);

  test("a record has facts by domain, a drug as a bar from start to stop, and a measurement as a chart", async () => {
    await v.page.goto("/patients");
    await v.follow(link("alvarez"));
    expect(await v.page.locator("h1").innerText()).toMatch(/female, aged 63 to 64 at the last note, 4 notes/);
    expect(await row("allergy", "Penicillin").count()).toBe(1);
    expect(await row("measurement", "Hemoglobin").innerText()).toContain("12.8 g/dL");
    const points = row("measurement", "Hemoglobin").locator("circle");
    const [low, high] = [await points.nth(0).boundingBox(), await points.nth(1).boundingBox()];
    expect([high.x > low.x, high.y < low.y]).toEqual([true, true]);

    await v.page.goto("/patient?id=alvarez&from=2023-03-11&to=2023-03-30");
    const drug = row("drug", "Ceftriaxone");
    const [track, bar] = [await drug.locator(".track").boundingBox(), await drug.locator(".course").boundingBox()];
    const dayAt = (x) => Math.floor(11 + (20 * (x - track.x)) / track.width);
    expect([bar.x, bar.x + bar.width, await centre(drug.locator(".stop"))].map(dayAt)).toEqual([18, 21, 21]);
    expect(await drug.innerText()).toContain("until 21 Mar 2023");
  });

  test("a row opens its fact's last mention, and lists the others", async () => {
    await v.page.setViewportSize({ width: 1440, height: 1010 });
    await v.page.goto("/patient?id=alvarez");
    await row("procedure", "Colectomy").first().click();
    await quoted("in March 2023");
    await v.page.locator(".tellings a", { hasText: "March 14" }).click();
    await quoted("March 14");
    expect(await v.page.locator(".row[aria-current=true] bdi").innerText()).toBe("Colectomy");
    if (process.env.SCREENSHOT && v.database === "PGlite") {
      await v.page.locator("main").evaluate((main) => main.scrollTo(0, 0));
      await v.page.screenshot({ path: process.env.SCREENSHOT });
    }
  });

  test("what is denied is folded away, and each of its rows says so", async () => {
    await v.page.goto("/patient?id=alvarez");
    expect(await names()).not.toContain("Vomiting");
    await v.page.locator("#condition-denied").click();
    await row("condition", "Vomiting").waitFor();
    const denied = await v.page.locator(".row.denied").allInnerTexts();
    expect(`${denied.length} denied`).toBe(await v.page.locator("#condition-denied:focus").innerText());
    for (const words of denied) expect(words).toContain("denied");
    await v.page.reload();
    await row("condition", "Vomiting").click();
    await quoted("She denies fever, vomiting");
    expect(await v.violations()).toEqual([]);
    await v.page.locator("#condition-aside").click();
    expect(await v.page.locator(".row.others").innerText()).toMatch(/^Colon.*someone else’s/);
  });

  test("a record of 100 notes opens on a screen, and the rest unfolds", async () => {
    await v.page.goto("/patient?id=hundred");
    expect(await v.page.locator("main").evaluate((main) => main.scrollHeight - main.clientHeight)).toBe(0);
    expect(await row("measurement", "Blood pressure").locator("circle").count()).toBe(200);
    await v.page.locator("#condition-more").click();
    await v.page.locator("#condition-more[aria-expanded=true]").waitFor();
    const had = await v.h.rows(
      "facts",
      "distinct concept_name",
      "where patient_id = 'hundred' and domain = 'condition' and happened",
    );
    expect(await v.page.locator("#condition .row").count()).toBe(had.length);
    await row("measurement", "Blood pressure").click();
    await v.page.getByText("Told 100 times").waitFor();
  });

  test("a search takes the beginning of a word or a concept, and a period may have one side", async () => {
    const found = async (view, words) => {
      await v.page.goto(`/patient?id=${view}`);
      await v.page.getByRole("searchbox").fill(words);
      await v.follow(v.page.getByRole("button", { name: "Show" }));
      return [...new Set(await names())];
    };
    expect(await found("alvarez", "chemo")).toEqual(["Chemotherapy"]);
    expect(await found("alvarez&view=timeline", "chemo")).toEqual(["chemotherapy"]);
    expect(await found("alvarez&view=timeline", "FEVERS")).toEqual(["fever"]);
    expect(await found("alvarez", "vomit")).toEqual(["Vomiting"]);
    expect(await found("chen", "anticoagulants")).toEqual(["Apixaban"]);

    for (const view of ["", "timeline"]) {
      await v.page.goto(`/patient?id=alvarez&view=${view}&from=2022-01-01`);
      expect((await v.page.locator(".date").allInnerTexts()).join()).toMatch(/^(?!.*2009).*12 Mar 2024/);
      expect(await v.page.getByLabel("to", { exact: true }).inputValue()).toBe("");
      await v.page.goto(`/patient?id=alvarez&view=${view}&to=2023-12-31`);
      expect((await v.page.locator(".date").allInnerTexts()).join()).toMatch(/^(?!.*12 Mar 2024).*2009/);
    }
  });

  test("a tab has the recommendations that apply, with their evidence, and says that it is no advice", async () => {
    const guideline =
      "# Anticoagulation\n\nIf the patient has atrial fibrillation, apixaban should be started.\n\nIf the patient has syncope, a pacemaker should be considered.\n\nIf the patient has gout, allopurinol is recommended.";
    await v.h.upload("guidelines/heart/af.md", guideline);
    await v.page.goto("/patient?id=chen");
    await v.follow(link("Recommendations"));
    expect(await v.page.getByRole("note").innerText()).toMatch(
      /for audit and for finding patients to review.*no advice on a patient’s care/,
    );
    const card = (words) => v.page.locator(".match", { hasText: words });
    expect(await card("apixaban should").innerText()).toMatch(
      /Evidence\s+Atrial fibrillation.*Carried out by\s+Apixaban/s,
    );
    expect(await card(/pacemaker|allopurinol/).count()).toBe(0);
    await card("apixaban should").getByRole("link", { name: "Atrial fibrillation", exact: true }).first().click();
    await quoted("atrial fibrillation");
    expect(await v.violations()).toEqual([]);
    await v.follow(v.page.getByRole("link", { name: "Do not apply" }));
    expect(await card("pacemaker").innerText()).toMatch(/Evidence\s+Syncope\s+denied/);
    await v.follow(v.page.getByRole("link", { name: "The notes do not say" }));
    expect(await card("allopurinol").innerText()).toMatch(/Not in the notes\s+gout/);
    await v.follow(card("allopurinol").getByRole("link", { name: "af.md" }));
    expect(await v.page.locator(".source .chosen").innerText()).toMatch(/^allopurinol/);
    await v.page.goto("/patient?id=chen&view=recommendations&as_of=2020-01-01");
    expect(await card("apixaban should").count()).toBe(0);
  });

  test("a timeline is to scale, with what did not happen set apart", async () => {
    await v.page.goto("/patient?id=alvarez&view=timeline");
    const scopes = row("happened", "colonoscopy").locator("circle");
    const [first, second] = [await centre(scopes.nth(0)), await centre(scopes.nth(1))];
    const dayWidth = (second - first) / 398;
    expect((await centre(row("happened", "colectomy").locator("circle"))) - first).toBeCloseTo(34 * dayWidth, 0);
    // Known only to be in September.
    expect((await row("happened", "neuropathy").locator(".band").boundingBox()).width).toBeCloseTo(30 * dayWidth, 0);
    expect(await row("happened", "Cholecystectomy").innerText()).toMatch(/2009\s+◂ earlier/);
    const apart = { planned: "colectomy", denied: "vomiting", others: "colon cancer", undated: "Hypertension" };
    for (const [section, phrase] of Object.entries(apart)) expect(await row(section, phrase).count(), phrase).toBe(1);
    expect(await row("denied", "vomiting").innerText()).toContain("denied");
    await v.follow(link("Whole history"));
    expect(await row("happened", "Cholecystectomy").locator("circle").count()).toBe(1);
  });

  test("a click shows the sentence in its note, and zooming or searching keeps the latest choice", async () => {
    await v.page.goto("/patient?id=alvarez&view=timeline");
    await row("happened", "colectomy").click();
    expect(await v.page.locator(".source .chosen").innerText()).toBe("colectomy");
    expect((await v.page.locator(".source .sentence").allTextContents()).join("")).toBe(
      "Ms. Alvarez underwent a colectomy on March 14, 2023.",
    );
    expect(await v.page.locator(".links").innerText()).toContain("during March 14, 2023");
    await v.follow(v.page.locator(".axis text", { hasText: "Jan 2023" }));
    await quoted("March 14");
    expect(await row("happened", "colonoscopy").count()).toBe(1);

    await v.page.locator(".tellings a", { hasText: "in March 2023" }).click();
    await quoted("in March 2023");
    await v.follow(link("Zoom out"));
    await v.follow(v.page.getByRole("button", { name: "Show" }));
    expect(await v.page.locator("blockquote").innerText()).toBe("Ms. Alvarez had a colectomy in March 2023.");
    expect(await row("happened", "colectomy").getAttribute("aria-current")).toBe("true");
    await link("Close").click();
    await v.follow(link("Reset"));
    expect(await v.page.locator("aside").isVisible()).toBe(false);
  });

  test("a long timeline comes a page at a time, and Back and a reload keep the place", async () => {
    await v.page.goto("/patient?id=long&view=timeline");
    await v.follow(link("Next"));
    expect(await v.page.locator("a.row").count()).toBe(50);
    await v.page.locator("a.row").last().click();
    expect(await v.isInView(v.page.locator(".source .chosen"))).toBe(true);
    await v.page.locator("main").evaluate((main) => main.scrollTo(0, 123));
    await v.page.reload();
    expect(await scrolled()).toBe(123);
    await v.follow(v.page.locator("aside h3 a"));
    await v.page.goBack();
    expect(await scrolled()).toBe(123);
    await quoted("sign449");
  });

  test.each([420, 800, 1280])(
    "at %i px the keyboard's row is in view and whole, and the panel closes",
    async (width) => {
      const { keyboard } = v.page;
      await v.page.setViewportSize({ width, height: 640 });
      await v.page.goto("/patient?id=alvarez&view=timeline");
      await keyboard.press("Tab");
      expect(await v.isInView(v.page.locator(".skip:focus"))).toBe(true);
      await keyboard.press("Enter");
      await keyboard.press("Tab");
      expect(await v.page.locator("main :focus").innerText()).toBe("Record");

      await v.page.locator("a.row").first().click();
      await v.page.locator("blockquote").waitFor();
      for (const key of ["Tab", "Shift+Tab"].flatMap((each) => Array(20).fill(each))) {
        await keyboard.press(key);
        expect(await v.isInView(v.page.locator(".row:focus"))).toBe(true);
      }
      const isCut = (all) => all.some((each) => each.scrollWidth > each.clientWidth);
      expect([await v.scrollsSideways(), await v.page.locator(".phrase").evaluateAll(isCut)]).toEqual([false, false]);
      if (width < 900) expect(await v.violations()).toEqual([]);

      await keyboard.press("Tab");
      await keyboard.press("Enter");
      await v.page.locator("aside:focus").waitFor();
      await keyboard.press("Escape");
      expect(await v.page.locator("aside").isVisible()).toBe(false);
      expect(await v.page.locator("a.row").nth(1).and(v.page.locator(":focus")).count()).toBe(1);
    },
  );
});
