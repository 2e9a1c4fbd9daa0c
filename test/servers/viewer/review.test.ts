import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { jsonl } from "../../support/hospital.ts";
import { withViewer } from "./fixture.ts";

const note = (patient_id, text, created_at = "2024-01-10") => ({ patient_id, created_at, language: "en", text });

// Each test has a disease of its own, so none depends on another's verdicts.
const NOTES = [
  note("a1", "She has asthma."),
  note("a1", "Her asthma is worse.", "2024-02-10"),
  note("a2", "He has asthma."),
  note("a3", "She has asthma."),
  ...["g1", "g2", "g3"].map((patient) => note(patient, "He has gout.")),
  note("m1", "She has eczema."),
  note("m1", "😀 She has the zorp.\r\nThe zorp is old.\r\nShe has the blarg. She denies cough.", "2024-02-10"),
  { ...note("r1", "He has anemia."), note_id: "replaced" },
  note("p1", "He has psoriasis."),
  note("s1", "He has sarcoidosis."),
  note("s2", "He has sarcoidosis."),
];

withViewer({ reviewer: "Ana", fill: (h) => h.upload("notes/b/n.jsonl", jsonl(...NOTES)) }, (v) => {
  const text = (selector) => v.page.locator(selector).innerText();
  const settled = () => v.page.locator("main:not([aria-busy=true])").waitFor();
  async function press(...keys) {
    for (const key of keys) await v.page.keyboard.press(key).then(settled);
  }
  const type = (words) => v.page.keyboard.type(words);
  const standing = async () => (await text(".standing")).replace(/\s+/g, " ");
  const reviews = (patients) =>
    v.h.rows("reviews", "patient_id, text, verdict, changes", `where patient_id ~ '${patients}' order by reviewed_at`);
  const verdicts = async (patients) => (await reviews(patients)).map((row) => `${row.patient_id} ${row.verdict}`);

  test("evidence is confirmed, rejected and undone by keyboard, with the progress and precision so far", async () => {
    await v.page.goto("/cohorts?had=asthma");
    await v.follow(v.page.getByRole("link", { name: "Review the evidence" }));
    expect(await standing()).toMatch(/0 of 3 checked Precision so far: no verdict yet/);
    expect(await text(".note-text .its-phrase")).toBe("asthma");
    expect(await v.violations()).toEqual([]);

    // The patient stays for as long as another sentence speaks for them.
    await press("n");
    expect(await text(".quoted")).toBe("Her asthma is worse.");
    await press("y", "j");
    expect(await text(".card > h2")).toMatch(/^a3/);
    await press("n");
    expect(await text(".card > h2")).toBe("a2 patient 2 of 2");
    expect(await standing()).toMatch(/3 of 4 checked Precision so far: 33% \(1 right, 2 wrong\)/);
    expect(await v.h.rows("find_facts('asthma')", "patient_id, reviewed", "order by 1")).toEqual([
      { patient_id: "a1", reviewed: true },
      { patient_id: "a2", reviewed: false },
    ]);

    await v.page.reload();
    expect(await text(".last > span")).toBe("Ana last rejected “asthma” for a3.");
    await press("u");
    expect(await text(".card > h2")).toBe("a3 patient 3 of 3");
    await press("y", "y");
    expect(await text(".ending h2")).toBe("All is checked");
    expect(await standing()).toMatch(/4 of 4 checked Precision so far: 75%/);
    expect(await verdicts("^a")).toEqual(["a1 rejected", "a1 confirmed", "a3 confirmed", "a2 confirmed"]);
    expect(await v.h.rows("reviews", "distinct reviewer, cohort", "where patient_id ~ '^a'")).toEqual([
      { reviewer: "Ana", cohort: "had=asthma" },
    ]);

    // Another search cannot see the rejections, so it does not count the confirmations either.
    await v.page.goto("/review?had=asthma&no=gout");
    expect(await standing()).toMatch(/3 of 3 checked Precision so far: no verdict yet/);
  });

  test("a concept, a status and a date are corrected, and a refusal is shown", async () => {
    await v.page.goto("/review?had=gout");
    await press("d");
    await type("1999");
    await press("Escape");
    expect(await v.page.getByRole("button", { name: "Confirm" }).isVisible()).toBe(true);
    await press("c");
    await type("pseudogout");
    await v.page.locator("#suggestions li").first().waitFor();
    await press("ArrowDown", "Enter", "Enter", "s");
    await type("den");
    await press("Enter", "d");
    await type("2019-02-30");
    await press("Enter");
    expect(await text(".problem")).toMatch(/^Write a date that exists/);
    expect(v.problems.splice(0)).toEqual([expect.stringContaining("422")]);

    await v.page.locator(".card > h2").focus();
    await press("y");
    expect(await text(".problem")).toMatch(/^First save what you changed/);
    await press("Escape", "d");
    await type("2019");
    await press("Enter");
    expect((await reviews("^g")).map(({ changes }) => Object.keys(changes))).toEqual([
      ["concept"],
      ["status"],
      ["date"],
    ]);
    const columns =
      "concept_name = 'Gout' as is_gout, happened, date_precision = 'year' and best_date < '2020-01-01' as is_2019";
    expect(await v.h.rows("facts", columns, "where patient_id ~ '^g' order by patient_id")).toMatchObject([
      { is_gout: false, happened: true },
      { is_gout: true, happened: false },
      { is_gout: true, happened: true, is_2019: true },
    ]);
    expect(await standing()).toMatch(/33% \(1 right, 2 wrong\)/);
  });

  test("a missed fact is marked by typing or selecting its words, in any of the patient's notes", async () => {
    await v.page.goto("/review?had=eczema");
    await press("l", "m");
    await type("nowhere");
    await press("Enter");
    expect(await text(".problem")).toMatch(/^Type words that are in this note/);
    await v.page.getByLabel("Words").fill("ZOR");
    await press("ArrowDown", "Tab");
    await type("migraine");
    await v.page.locator("#suggestions").waitFor();
    for (const width of [420, 800, 1280]) {
      await v.page.setViewportSize({ width, height: 900 });
      const overflow = await v.page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth);
      expect(overflow, `at ${width}`).toBe(0);
    }
    expect(await v.violations()).toEqual([]);
    await press("Enter");
    expect(await text(".last > span")).toMatch(/^Ana last added “zorp” for m1: Migraine/);

    await v.page.locator(".note-text").evaluate((pane) => {
      const walker = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT);
      while (!walker.nextNode().data.includes("blarg"));
      const [node, start] = [walker.currentNode, walker.currentNode.data.indexOf("blarg")];
      getSelection().setBaseAndExtent(node, start, node, start + 5);
    });
    await v.page.getByRole("button", { name: "Missed fact" }).click();
    await v.page.locator("#missed-concept").fill("vertigo");
    await press("Enter");
    const added = await v.h.rows(
      "timeline",
      "v.text, substr(d.text, start_offset + 1, 8) as onward, concept_name",
      "join documents d using (document_id) where verdict = 'added' order by start_offset",
    );
    expect(added).toEqual([
      { text: "zorp", onward: "zorp is ", concept_name: expect.stringMatching(/^Migraine/) },
      { text: "blarg", onward: "blarg. S", concept_name: "Vertigo" },
    ]);

    // Any fact of the note can be judged, though it is no evidence.
    await v.page.locator(".found", { hasText: "cough" }).click().then(settled);
    expect(await v.page.locator("#status").inputValue()).toBe("denied");
    await press("n");
    expect(await verdicts("^m")).toEqual(["m1 added", "m1 added", "m1 rejected"]);
    expect(await text(".quoted")).toBe("She has eczema.");
    expect(await standing()).toMatch(/0 of 1 checked Precision so far: no verdict yet/);
  });

  test("a key that is pressed before the next sentence is shown judges nothing", async () => {
    await v.page.goto("/review?had=sarcoidosis&every=1");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await v.page.route("**/review/mention", (route) => held.then(() => route.continue()), { times: 1 });
    for (const key of "yyn") await v.page.keyboard.press(key);
    release();
    await settled();
    expect(await verdicts("^s")).toEqual(["s1 confirmed"]);
    expect(await text(".card > h2")).toMatch(/^s2/);
  });

  test("a verdict from a page that is out of date does not fall on other words", async () => {
    await v.page.goto("/review?had=anemia");
    await v.h.upload("notes/b/newer.jsonl", jsonl({ ...note("r1", "She now has a rash."), note_id: "replaced" }));
    await press("n");
    expect(await text(".problem")).toMatch(/^That is no longer there/);
    await press("m");
    await type("anemia");
    await v.page.locator("#missed-concept").fill("anemia");
    await press("Enter");
    expect(v.problems.splice(0)).toEqual(Array(2).fill(expect.stringContaining("422")));
    expect(await reviews("^r")).toEqual([]);
  });

  test("a search that rests on no sentence goes through its patients' notes", async () => {
    await v.page.goto("/review?no=eczema&patient=m");
    expect(await text(".note-text")).toBe("He has psoriasis.");
    await press("j");
    expect(await text(".card > h2")).toMatch(/^r1/);
  });

  async function confirmation() {
    const [{ event_id }] = await v.h.rows("timeline", "event_id", "where text = 'psoriasis'");
    return JSON.stringify({ eventId: event_id, verdict: "confirmed" });
  }
  const own = { origin: "http://localhost", "content-type": "application/json" };

  test("without a reviewer, nothing can be changed", async () => {
    const { page, statusOf } = await v.another();
    await page.goto("/review?had=psoriasis");
    expect(await page.locator("main").innerText()).toContain("serve --reviewer NAME");
    for (const path of ["mention", "missed", "segment", "undo"]) {
      expect(await statusOf(`/review/${path}`, { method: "POST", headers: own, body: await confirmation() })).toBe(405);
    }
    expect(await reviews("^p")).toEqual([]);
  });

  test("no other site's page can post", async () => {
    const body = await confirmation();
    const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Elsewhere"));
    await once(site.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void site.close().closeAllConnections());
    await v.page.goto(`http://127.0.0.1:${site.address().port}/`);
    await v.page.evaluate(
      ([url, body]) =>
        Promise.allSettled([
          fetch(url, { method: "POST", body, mode: "no-cors" }),
          fetch(url, { method: "POST", body, headers: { "Content-Type": "application/json" } }),
        ]),
      [`${v.origin}/review/mention`, body],
    );
    await v.page.goto("/cohorts");
    expect(v.problems.splice(0).join()).toContain("CORS");

    const post = (headers, more = {}) => v.statusOf("/review/mention", { method: "POST", headers, body, ...more });
    const others = [
      { origin: "null" },
      { origin: "http://localhost:81" },
      { "content-type": "text/plain" },
      { "sec-fetch-site": "same-site" },
    ];
    for (const changed of others) expect(await post({ ...own, ...changed }), JSON.stringify(changed)).toBe(403);
    expect(await post({ "content-type": "application/json" })).toBe(403);
    expect(await post({ ...own, origin: "http://clinic.example" }, { host: "clinic.example" })).toBe(403);
    for (const faulty of ["{", "null", '{"eventId":1}', body.replace("}", ',"reviewer":"Bo"}')]) {
      expect(await post(own, { body: faulty }), faulty).toBe(400);
    }
    expect(await post(own, { body: " ".repeat(70_000) + body })).toBe(413);
    expect(await reviews("^p")).toEqual([]);
    expect(await post(own)).toBe(200);
  });

  test("another institution's mention can be neither seen nor judged", async () => {
    const other = v.hospital();
    await other.upload("notes/b/n.jsonl", jsonl(note("theirs", "He has lupus.")));
    const [{ event_id: eventId }] = await other.rows("timeline", "event_id", "where text = 'lupus'");
    expect(await (await fetch(`${v.origin}/review?had=psoriasis&at=${eventId}`)).text()).not.toContain("lupus");
    const body = JSON.stringify({ eventId, verdict: "rejected" });
    expect(await v.statusOf("/review/mention", { method: "POST", headers: own, body })).toBe(422);
    expect(await other.rows("reviews")).toEqual([]);
  });
});
