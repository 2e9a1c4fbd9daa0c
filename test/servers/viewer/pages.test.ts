import { expect, test } from "vitest";
import { shippedVersion } from "../../../lib/pipeline/registry/shippedModels.ts";
import { models } from "../../../lib/store/schema/models.ts";
import { jsonl } from "../../support/hospital.ts";
import { event, labelled, uploadLabelled } from "../../support/labelled.ts";
import { uploadExamples, withViewer } from "./fixture.ts";

const centre = async (locator) => locator.boundingBox().then(({ x, width }) => x + width / 2);

withViewer({ fill: uploadExamples }, (v) => {
  const row = (section, phrase) =>
    v.page.locator(`section.${section} .row`).filter({ has: v.page.getByText(phrase, { exact: true }) });

  test("axe finds nothing serious in the lists", async () => {
    await v.page.goto("/patients");
    expect(await v.violations()).toEqual([]);
  });

  test("a patient's timeline is to scale, with what did not happen set apart", async () => {
    await v.page.goto("/");
    await v.follow(v.page.getByRole("link", { name: "Patients" }));
    await v.follow(v.page.getByRole("link", { name: "alvarez" }));
    const scopes = row("happened", "colonoscopy").locator("circle");
    const [first, second] = [await centre(scopes.nth(0)), await centre(scopes.nth(1))];
    const dayWidth = (second - first) / 398;
    expect((await centre(row("happened", "colectomy").locator("circle"))) - first).toBeCloseTo(34 * dayWidth, 0);
    // Known only to be in September.
    expect((await row("happened", "neuropathy").locator(".band").boundingBox()).width).toBeCloseTo(30 * dayWidth, 0);
    expect(await row("happened", "Cholecystectomy").innerText()).toMatch(/2009\s+◂ earlier/);
    const apart = { planned: "colectomy", denied: "vomiting", others: "colon cancer", undated: "Hypertension" };
    for (const [section, phrase] of Object.entries(apart)) expect(await row(section, phrase).count(), phrase).toBe(1);
    expect(await row("happened", "vomiting").count()).toBe(0);
  });

  test("a click shows the sentence in its note, with its links and other mentions", async () => {
    await v.page.goto("/patient?id=alvarez");
    await row("happened", "colectomy").click();
    expect(await v.page.locator(".source .chosen").innerText()).toBe("colectomy");
    expect((await v.page.locator(".source .sentence").allTextContents()).join("")).toBe(
      "Ms. Alvarez underwent a colectomy on March 14, 2023.",
    );
    expect(await v.page.locator(".links").innerText()).toContain("during March 14, 2023");
    if (process.env.SCREENSHOT) await v.page.screenshot({ path: process.env.SCREENSHOT });

    await v.page.locator(".tellings a", { hasText: "in March 2023" }).click();
    await v.page.locator("h3", { hasText: "alvarez/oncology.md" }).waitFor();
    await v.page.reload();
    expect(await v.page.locator("blockquote").innerText()).toBe("Ms. Alvarez had a colectomy in March 2023.");
    expect(await row("happened", "colectomy").getAttribute("aria-current")).toBe("true");
  });

  test("the axis zooms, and a search narrows the rows", async () => {
    await v.page.goto("/patient?id=alvarez");
    await v.follow(v.page.locator(".axis text", { hasText: "Jan 2023" }));
    expect(await row("happened", "colonoscopy").count()).toBe(1);
    await v.follow(v.page.getByRole("link", { name: "Whole history" }));
    expect(await row("happened", "Cholecystectomy").locator("circle").count()).toBe(1);
    await v.page.getByLabel("Find events").fill("FEVERS");
    await v.follow(v.page.getByRole("button", { name: "Show" }));
    expect(await v.page.locator(".row bdi").allInnerTexts()).toEqual(["fever", "fever"]);
  });

  test("a guideline's tree stands beside its text, with each edge's reason", async () => {
    await v.page.goto("/guidelines");
    await v.follow(v.page.getByRole("link", { name: "postoperative-fever.md" }));
    const node = v.page.locator("li:has(> .condition:has-text('allergic to penicillin')) .recommendation");
    await node.getByText("why").click();
    const [{ reason }] = await v.h.rows(
      "scope_edges",
      "reason",
      "join scope_nodes n on n.node_id = child_id where text like 'aztreonam%'",
    );
    expect(await node.locator("details code").innerText()).toBe(reason);
    await node.getByRole("link").click();
    expect(await v.page.locator(".source :target + a").innerText()).toMatch(/^aztreonam is recommended/);
  });

  test("batches show their progress and each failure's cause", async () => {
    await v.h.upload("notes/troubled/empty.txt", "");
    await v.h.send("notes/troubled/waiting.txt", "She has a fever.");
    await v.page.goto("/");
    expect(await v.page.locator("tr", { hasText: "troubled" }).first().innerText()).toMatch(
      /0 of 2 done\s+1 failed\s+1 pending/,
    );
    expect(await v.page.locator("tr", { hasText: "empty.txt" }).innerText()).toContain("The file is empty");
    await v.h.drain();
    await v.page.goto("/batch?kind=notes&name=troubled");
    // A note with no patient and no date still has a page.
    await v.follow(v.page.getByRole("link", { name: "waiting.txt" }));
    expect(await v.page.locator(".row bdi").allInnerTexts()).toContain("fever");
    expect(await v.page.locator("aside .warning").first().innerText()).toMatch(/date/);
  });

  test("models show their figures, the shipped ones too", async () => {
    const model = { version: "notes-en-7", kind: "notes", language: "en", status: "rejected", sha256: "" };
    const regression = { documents: 9, confidence: 0.1, figures: { CONTAINS: { candidate: 0.61234, active: 0.7 } } };
    const metrics = { comparedWith: "notes-en-6", regression };
    await v.db.orm.insert(models).values({ ...model, institution: v.h.institution, metrics, reason: "It forgot." });
    await v.page.goto("/models");
    expect(await v.page.locator("#notes-en-7").innerText()).toMatch(/It forgot.*CONTAINS\s+0.612\s+0.700/s);
    expect(await v.page.locator("tr", { hasText: shippedVersion("notes", "fr") }).innerText()).toMatch(/active\s+2/);
    for (const kind of ["notes", "guidelines"])
      expect(await v.page.locator(`#${kind} tbody`).innerText()).toMatch(/\.\d\d/);
  });

  test("HTML in a note, or in its patient's id, is shown as text", async () => {
    const patient = `"><img src=x onerror=alert(1)>/..?#`;
    const note = labelled(`😀 <script>alert(1)</script> She has ${event("<b>fever</b>")} &amp; <img src="/x.png">.`);
    await uploadLabelled(v.h, "<i>n", note, { patient_id: patient, created_at: "2024-01-01" });
    await v.page.goto(`/patients?find=${encodeURIComponent('"><IMG')}`);
    await v.follow(v.page.getByRole("link", { name: patient }));
    await v.page.locator("a.row").click();
    expect(await v.page.locator(".source .chosen").innerText()).toBe("<b>fever</b>");
    expect(await v.page.locator(".source").textContent()).toBe(note.text);
    expect(await v.page.locator(".split :is(img, script, i, .source b)").count()).toBe(0);
  });

  test("long lists come a page at a time", async () => {
    const patients = Array.from({ length: 120 }, (_, index) => ({ patient_id: `many${1000 + index}`, text: "Fever." }));
    await v.h.upload("notes/many/n.jsonl", jsonl(...patients));
    await v.page.goto("/patients?find=many");
    await v.follow(v.page.getByRole("link", { name: "Next" }));
    expect(await v.page.locator("tbody tr").count()).toBe(20);

    const marked = Array.from({ length: 450 }, (_, index) => `${event(`sign${index}`)}.`).join("\n\n");
    await uploadLabelled(v.h, "long", labelled(marked), { patient_id: "long", created_at: "2024-01-01" });
    await v.page.goto("/patient?id=long");
    await v.follow(v.page.getByRole("link", { name: "Next" }));
    expect(await v.page.locator("a.row").count()).toBe(50);
    await v.page.locator("a.row").last().click();
    const { y } = await v.page.locator(".source .chosen").boundingBox();
    expect(y).toBeLessThan(v.page.viewportSize().height);
  });

  test("another institution's notes are not served", async () => {
    const other = v.hospital();
    await uploadLabelled(other, "n", labelled(`${event("Fever")}.`), { patient_id: "theirs" });
    const [{ document_id, event_id }] = await other.rows("timeline");
    const paths = ["/patient?id=theirs", `/document?id=${document_id}`, `/event?event=${event_id}`];
    for (const path of paths) expect(await v.statusOf(path), path).toBe(404);
  });

  test("it answers only reads, and only under a loopback name", async () => {
    expect(await v.statusOf("/", { host: "localhost:8432" })).toBe(200);
    for (const host of ["clinic.example", "localhost.example", "127.0.0.1.example:80"]) {
      expect(await v.statusOf("/patients", { host }), host).toBe(403);
    }
    expect(await v.statusOf("/", { method: "POST" })).toBe(405);
    const { headers } = await fetch(v.origin);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*unsafe)/);
    expect(headers.get("cache-control")).toBe("no-store");
  });

  test("a mistyped address gives a page, not an error", async () => {
    for (const path of ["/document?id=1", "/document", "/patient?id=%00", "/batch?kind=x&name=examples", "/nowhere"]) {
      expect(await v.statusOf(path), path).toBe(404);
    }
    const odd = [
      "from=2023-02-31&to=x",
      "from=2999-12-31&to=1000-01-01",
      "to=1000-01-01",
      "page=-1",
      "page=9999",
      "event=x",
      "find=%25'",
    ];
    for (const query of odd) expect(await v.statusOf(`/patient?id=chen&${query}`), query).toBe(200);
  });
});
