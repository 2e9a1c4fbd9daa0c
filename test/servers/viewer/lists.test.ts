import { expect, test } from "vitest";
import { shippedVersion } from "../../../lib/pipeline/registry/shippedModels.ts";
import { withWriter } from "../../../lib/store/db/writer.ts";
import { updateSlot } from "../../../lib/store/registry/slots.ts";
import { promote, rollBack } from "../../../lib/store/registry/versions.ts";
import { models } from "../../../lib/store/schema/models.ts";
import { jsonl } from "../../support/hospital.ts";
import { withViewer } from "./fixture.ts";

const IDS = [...Array.from({ length: 120 }, (_, index) => `${1000 + index}7`), "7", "70", "Hélène", "ŒIL"];
const fill = (h) =>
  h.upload(
    "notes/many/n.jsonl",
    jsonl(...IDS.map((id) => ({ patient_id: id, created_at: "2024-01-01", language: "en", text: "Fever." }))),
  );

withViewer({ fill }, (v) => {
  const link = (name) => v.page.getByRole("link", { name });
  const line = (words) => v.page.locator("tr", { hasText: words }).first().innerText();
  const firstCells = () => v.page.locator("tbody td:first-child").allInnerTexts();
  const scrolled = () => v.page.locator("main").evaluate((main) => main.scrollTop);

  test("a search for a patient puts the exact id first, and ignores case and accents", async () => {
    const found = (part) => v.page.goto(`/patients?find=${part}`).then(firstCells);
    expect((await found("7")).slice(0, 3)).toEqual(["7", "70", "10007"]);
    await v.follow(link("Next"));
    expect(await firstCells()).toHaveLength(22);
    for (const part of ["Helene", "HÉLÈ", "he\u0301l"]) expect(await found(part), part).toEqual(["Hélène"]);
    expect([await found("oeil"), await found("%25")]).toEqual([["ŒIL"], []]);
  });

  test("Back and a reload keep the place in a list, and a link to it starts at the top", async () => {
    await v.page.goto("/patients");
    await link("10807").scrollIntoViewIfNeeded();
    const place = await scrolled();
    expect(place).toBeGreaterThan(1000);
    await v.follow(link("10807"));
    await v.page.goBack();
    expect([await scrolled(), await v.page.locator(":focus").innerText()]).toEqual([place, "10807"]);
    await v.page.reload();
    expect(await scrolled()).toBe(place);
    await v.follow(link("Batches"));
    await v.follow(link("Patients"));
    expect(await scrolled()).toBe(0);
  });

  test("an unfinished batch says what to run, and progress moves nobody", async () => {
    await v.h.send("notes/many/waiting.txt", "She has a fever.");
    await v.page.goto("/");
    expect(await v.page.locator("main").innerText()).toContain("run the same chronoscope ingest");
    if (v.database === "PGlite") {
      expect(await line("many")).toMatch(/1 pending.*interrupted/s);
      expect(await v.page.locator("[data-live]").count()).toBe(0);
      return v.h.drain();
    }
    expect(await line("many")).toMatch(/1 pending.*under way/s);
    for (const [table, column] of Object.entries({ entries: "finished_at", sources: "updated_at" })) {
      await v.db.orm.execute(
        `update chronoscope_private.${table} set ${column} = ${column} - interval '1 hour' where institution = '${v.h.institution}'`,
      );
    }
    await v.page.goto("/batch?kind=notes&name=many");
    await v.page.getByText("seems interrupted").waitFor();
    await v.page.locator("main").evaluate((main) => main.scrollTo(0, 900));
    await v.h.drain();
    await v.page.getByText("125 of 125 done").waitFor();
    expect([await scrolled(), await v.page.locator("[data-live]").count()]).toEqual([900, 0]);
  });

  test("a batch counts and filters its failures, warnings and superseded copies", async () => {
    const note = { note_id: "n1", patient_id: "p", created_at: "2024-01-01", language: "en" };
    await v.h.upload("notes/troubled/old.jsonl", jsonl({ ...note, text: "Cough." }), {
      modifiedAt: new Date("2024-01-02"),
    });
    await v.h.upload("notes/mended/new.jsonl", jsonl({ ...note, text: "No cough." }));
    await v.h.upload("notes/troubled/empty.txt", "");
    await v.h.upload("notes/troubled/bare.txt", "She has a fever.");
    await v.page.goto("/");
    expect(await line("troubled")).toMatch(/2 of 3 done\s+1 failed\s+1 with warnings/);
    expect(await line("empty.txt")).toContain("The file is empty");
    await v.follow(link("troubled"));
    expect(await firstCells()).toEqual(["empty.txt", "bare.txt", "n1"]);
    await v.follow(link("Superseded"));
    expect(await v.page.locator("tbody").innerText()).toMatch(/^n1.*superseded.*old\.jsonl.*from the batch mended/);
    await v.follow(link("With warnings 1"));
    await v.follow(v.page.locator(".filters a", { hasText: "date" }));
    expect(await firstCells()).toEqual(["bare.txt"]);
    expect(await v.violations()).toEqual([]);
    // A note with no patient and no date still has a page.
    await v.follow(link("bare.txt"));
    expect(await v.page.locator(".row bdi").allInnerTexts()).toContain("fever");
    expect(await v.page.locator("aside .warning").first().innerText()).toMatch(/date/);
    await link("Close").click();
    await v.page.getByRole("button", { name: "Show the text" }).click();
    expect(await v.page.locator(".source").innerText()).toBe("She has a fever.");
  });

  test("models show a pin, a promotion by hand, and what each figure means", async () => {
    const slot = { institution: v.h.institution, kind: "notes", language: "fr" };
    const regression = { documents: 9, confidence: 0.1, figures: { CONTAINS: { candidate: 0.61234, active: 0.7 } } };
    const model = { version: "notes-fr-7", status: "rejected", sha256: "", reason: "It forgot." };
    await v.db.orm.insert(models).values({ ...slot, ...model, metrics: { comparedWith: "notes-fr-6", regression } });
    const changed = (change) => withWriter(v.db, slot.institution, change).then(() => v.page.goto("/models"));

    await changed((writer) =>
      promote(writer, slot, model.version, "hand").then(() => updateSlot(writer.tx, slot, { pinned: true })),
    );
    expect(await line("notes-fr-7")).toMatch(/active\s+pinned\s+Promoted by hand on \d/);
    expect(await v.page.locator("#notes-fr-7").innerText()).toMatch(
      /It forgot.*CONTAINS\s+Finding that an event lies within.*0.612\s+0.700/s,
    );
    expect(await line(shippedVersion("notes", "en"))).toMatch(/active\s+New documents use it\.\s+1\d\d/);
    expect(await v.page.locator("#notes").innerText()).toMatch(/Event spans\s+Finding the words.*\.\d\d/);
    expect(await v.page.locator("#guidelines").innerText()).toMatch(/Links from text\s+Which condition.*\.\d\d/);
    expect(await v.page.locator(".model td small").allInnerTexts()).not.toContain("");
    await changed((writer) => rollBack(writer, slot));
    expect(await line(shippedVersion("notes", "fr"))).toMatch(/active\s+pinned\s+Put back by a rollback/);
  });

  test("on a phone no table runs off the edge, and axe finds nothing serious", async () => {
    await v.h.upload(`guidelines/${"long".repeat(20)}/${"name".repeat(20)}.md`, "Rest is advised.");
    await v.page.setViewportSize({ width: 420, height: 800 });
    for (const path of ["/", "/batch?kind=notes&name=troubled", "/patients?find=70", "/guidelines?page=2", "/models"]) {
      await v.page.goto(path);
      expect(await v.page.locator("tbody tr").count(), path).toBeGreaterThan(0);
      expect([await v.scrollsSideways(), await v.violations()], path).toEqual([false, []]);
    }
  });
});
