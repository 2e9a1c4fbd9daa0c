import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { packagePath } from "../../../lib/packagePath.ts";
import { query } from "../../support/database.ts";
import { jsonl } from "../../support/hospital.ts";
import { withViewer } from "./fixture.ts";

const ODD_ID = `=1+1 "><img src=x>`;

const note = (patient_id, text, more = {}) => ({ patient_id, created_at: "2024-01-10", language: "en", text, ...more });

const NOTES = [
  note("g-per-l", "Hemoglobin was 85 g/L. Blood pressure was 150/85."),
  note("bare", "Hemoglobin was 9.5. Blood pressure was 120/95. Weight was 80."),
  note("normal", "Hemoglobin was 135 g/L. Temperature was 102 F. Weight was 95 kg."),
  note("range", "Ejection fraction was 35-45%. Temperature was 38.2 C. HDL cholesterol was 40 mg/dL."),
  note("bounded", "Ejection fraction was >30%. Cholesterol was 150 mg/dL."),
  note("low", "Ejection fraction was 30%."),
  note("sixty", "He has gout.", { birth_date: "1964-01-10", sex: "M" }),
  note("nearly-sixty", "He has gout.", { birth_date: "1964-01-11", sex: "M" }),
  note("ageless", "He has gout."),
  note(ODD_ID, "😀 <x-y> She denied psoriasis before, but now she has psoriasis."),
  ...Array.from({ length: 55 }, (_, index) => note(`many${100 + index}`, "She has eczema.")),
];

async function fill(h) {
  await h.uploadFolder("notes/examples", packagePath("examples/notes"));
  await h.upload("notes/more/notes.jsonl", jsonl(...NOTES));
}

withViewer({ fill }, (v) => {
  const listed = () => v.page.locator(".members bdi").allInnerTexts();
  const text = (selector) => v.page.locator(selector).innerText();
  const line = (index) => v.page.locator(".criterion").nth(index);
  const exported = async (search) =>
    parse(await (await fetch(`${v.origin}/cohorts.csv?${search}`)).text(), { columns: true });
  const found = async (search) => (await exported(search)).map((row) => row.patient_id);

  test("a search is built by keyboard from suggestions, and lives in its address", async () => {
    const { page } = v;
    await page.goto("/");
    await v.follow(page.getByRole("link", { name: "Cohorts" }));
    await page.keyboard.type("colec");
    await page.getByRole("option", { name: "Colectomy procedure · 3 patients" }).waitFor();
    await page.keyboard.press("ArrowDown");
    expect(await v.violations()).toEqual([]);
    await page.keyboard.press("Enter");

    await page.getByRole("button", { name: "Add a criterion" }).click();
    await page.keyboard.type("warfarin or lipit");
    await page.getByRole("option", { name: "Atorvastatin by a synonym" }).click();
    await line(1).getByLabel("Kind of criterion").selectOption("no");
    await v.follow(page.getByRole("button", { name: "Find patients" }));
    expect(new URL(page.url()).search).toBe("?had=Colectomy&no=warfarin+or+Atorvastatin");
    expect(await text(".summary h2")).toBe("1 patient");
    expect(await text(".members")).toMatch(
      /alvarez female, .*14 Mar 2023\s+Ms. Alvarez underwent a colectomy on March/s,
    );

    await line(1).getByRole("button", { name: "Remove" }).click();
    expect(await page.locator(".stale").isVisible()).toBe(true);
    await v.follow(page.getByRole("button", { name: "Find patients" }));
    expect(await listed()).toEqual(["alvarez", "brennan", "dubois"]);
    await page.goBack();
    expect(await listed()).toEqual(["alvarez"]);
    expect(await line(1).getByLabel("Concept").inputValue()).toBe("warfarin or Atorvastatin");
    await v.follow(page.locator(".evidence"));
    expect(await text(".source .chosen")).toBe("colectomy");
  });

  test.each([
    ["had=tobacco", ["brennan", "dubois"]],
    ["ongoing=tobacco", ["dubois"]],
    ["had=penicillin", []],
    ["allergy=penicillin", ["alvarez"]],
    ["family=cancer", ["alvarez", "dubois"]],
    ["had=colectomy&had=statin", ["brennan", "dubois"]],
    ["had=gout+or+ceftriaxone&no=colectomy", ["ageless", "nearly-sixty", "sixty"]],
    ["later=fever&days=30&after=colectomy", ["alvarez", "dubois"]],
    ["later=fever&days=3&after=colectomy", ["alvarez"]],
    ["later=colectomy&days=30&after=fever", []],
    ["later=rash+or+gout&days=7&after=antibiotic&sex=female", ["alvarez"]],
    ["had=gout&age=60", ["sixty"]],
    ["had=gout&age=&to=59", ["nearly-sixty"]],
    ["sex=male&age=59&to=60&no=colectomy", ["nearly-sixty", "sixty"]],
  ])("%s finds its patients", async (search, patients) => {
    expect(await found(search)).toEqual(patients);
  });

  test.each([
    ["hemoglobin&is=under&than=10", ["alvarez", "bare", "dubois", "g-per-l"]],
    ["Hb&is=at+most&than=91&unit=g/l", ["alvarez", "g-per-l"]],
    ["Hb&is=under&than=91&unit=g/l", ["g-per-l"]],
    ["temperature&is=over&than=38.5&unit=°C", ["normal"]],
    ["blood+pressure&is=over&than=140&unit=mmHg&no=colectomy", ["g-per-l"]],
    ["diastolic+blood+pressure&is=over&than=90&no=colectomy", ["bare"]],
    // A range must pass whole, and ">30%" may be any figure above.
    ["ejection+fraction&is=under&than=40", ["low"]],
    ["cholesterol&is=under&than=200&unit=mg/dL", ["bounded"]],
    // A bare 80 may be pounds.
    ["weight&is=over&than=70&unit=kg", ["normal"]],
  ])("values are compared across units: %s", async (search, patients) => {
    expect(await found(`value=${search}`)).toEqual(patients);
  });

  test("the SQL that is shown gives the rows that are exported", async () => {
    await v.page.goto(
      "/cohorts?later=fever&days=30&after=colectomy&value=Hb&is=under&than=10&no=o'x\\+or+$1+--&age=18",
    );
    await v.page.getByText("The SQL that was run").click();
    const rows = await query(v.db, await text(".sql pre"));
    expect(rows.map((row) => row.patient_id)).toEqual(["alvarez", "dubois"]);
    expect(await listed()).toEqual(["alvarez", "dubois"]);
    const [download] = await Promise.all([v.page.waitForEvent("download"), v.page.getByText("Export CSV").click()]);
    const asText = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, String(value ?? "")]));
    expect(parse(readFileSync(await download.path()), { columns: true, bom: true })).toEqual(rows.map(asText));

    for (const width of [420, 800, 1280]) {
      await v.page.setViewportSize({ width, height: 900 });
      const overflow = await v.page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth);
      expect(overflow, `at ${width}`).toBe(0);
    }
    expect(await v.violations()).toEqual([]);
  });

  test("users' text stays text, in the page and in a spreadsheet", async () => {
    await v.page.goto(`/cohorts?had=psoriasis+or+${encodeURIComponent('"><img src=x>')}`);
    expect(await listed()).toEqual([ODD_ID]);
    expect(await v.page.locator(".evidence [lang]").innerHTML()).toBe(
      "😀 &lt;x-y&gt; She denied psoriasis before, but now she has <mark>psoriasis</mark>.",
    );
    expect(await v.page.locator("main img").count()).toBe(0);
    expect(await found("had=psoriasis")).toEqual([`'${ODD_ID}`]);
  });

  test("a long cohort comes a page at a time, and is exported whole", async () => {
    await v.page.goto("/cohorts?had=eczema");
    await v.follow(v.page.getByRole("link", { name: "Next" }));
    expect(await text(".summary h2")).toBe("55 patients");
    expect(await listed()).toEqual(["many150", "many151", "many152", "many153", "many154"]);
    expect(await found("had=eczema&page=2")).toHaveLength(55);
  });

  test("a search says how it was read, and why it finds nobody", async () => {
    await v.page.goto("/cohorts?had=pnemonia&value=weight&is=over&than=70&unit=kg&sex=male");
    expect(await line(1).locator(".hint").innerText()).toContain("1 value cannot be compared");
    expect(await text(".alone")).toMatch(/had pnemonia: 0 patients\s+had weight over 70 kg: 1 patient\s/);
    await v.follow(line(0).getByRole("link", { name: "Pneumonia" }));
    expect(await line(0).locator(".hint").innerText()).toMatch(/^Finds Pneumonia/);
    expect(await line(2).getByLabel("Sex").inputValue()).toBe("male");
  });

  test("a faulty criterion is marked, and nothing is searched", async () => {
    const faults = {
      "value=weight&than=80": "Give the unit of 80: kg or lb.",
      "value=Hb&than=1,5": "Give the threshold as a number, such as 9.5 or 1500.",
      "value=Hb&is=constructor&than=1": "The comparison is one of: over, at least, under, at most.",
      "later=fever&days=1e9&after=x": "The number of days is a whole number from 0 to 36,500.",
      "later=fever&days=3": "Name what came first.",
      "age=80&to=60": "Put the lower age first.",
      "sex=x'": "The sex is one of: female, male, other.",
      [`had=${"x".repeat(201)}`]: "A term has at most 200 characters.",
    };
    const response = await v.page.goto(`/cohorts?had=fever&${Object.keys(faults).join("&")}`);
    expect(response.status()).toBe(400);
    expect(v.problems.splice(0)).toEqual([expect.stringContaining("400")]);
    expect(await v.page.getByRole("alert").allInnerTexts()).toEqual(Object.values(faults));
    expect(await v.page.locator(".members, .sql").count()).toBe(0);
    expect(await v.violations()).toEqual([]);
    expect(await v.statusOf(`/cohorts?${"had=fever&".repeat(13)}`)).toBe(400);
    expect(await v.statusOf("/cohorts.csv?age=x")).toBe(302);
    const odd = ["had=", "had=%25%0A_", "had=%F0%9F%98%80&page=99", "value=x&than=-.5&unit=constructor", "to=3&had=or"];
    for (const search of odd) expect(await v.statusOf(`/cohorts?${search}`), search).toBe(200);
  });

  test("another institution's patients and concepts are not found", async () => {
    await v
      .hospital()
      .upload(
        "notes/b/n.jsonl",
        jsonl(note("theirs", "He has gout. He has sarcoidosis."), note("ageless", "He has asthma.")),
      );
    expect(await found("had=gout&no=asthma")).toEqual(["ageless", "nearly-sixty", "sixty"]);
    expect(await (await fetch(`${v.origin}/concepts.json?typed=sarco`)).text()).not.toContain("Sarcoidosis");
  });
});
