import { expect, test } from "vitest";
import { jsonl } from "../../support/hospital.ts";
import { event, labelled, uploadLabelled } from "../../support/labelled.ts";
import { withViewer } from "./fixture.ts";

const note = {
  patient_id: "chen",
  created_at: "2024-01-09",
  text: "She has had a fever for two days. Aspirin was started.",
};

withViewer({ fill: (h) => h.upload("notes/b/n.jsonl", jsonl(note)) }, (v) => {
  test("HTML in a note, or in its patient's id, is shown as text", async () => {
    const patient = `"><img src=x onerror=alert(1)>/..?#`;
    const note = labelled(`😀 <script>alert(1)</script> She has ${event("<b>fever</b>")}\r\n&amp; <img src="/x.png">.`);
    await uploadLabelled(v.h, "<i>n", note, { patient_id: patient, created_at: "2024-01-01" });
    await v.page.goto(`/patients?find=${encodeURIComponent('"><IMG')}`);
    await v.follow(v.page.getByRole("link", { name: patient }));
    await v.follow(v.page.getByRole("link", { name: "Timeline", exact: true }));
    await v.page.locator("a.row").click();
    expect(await v.page.locator(".source .chosen").innerText()).toBe("<b>fever</b>");
    expect(await v.page.locator(".source").textContent()).toBe(note.text);
    expect(await v.page.locator(".split :is(img, script, i, .source b)").count()).toBe(0);
  });

  test("another institution's notes are not served", async () => {
    const other = v.hospital();
    await uploadLabelled(other, "n", labelled(`${event("Fever")}.`), { patient_id: "theirs" });
    const [{ document_id, event_id }] = await other.rows("timeline");
    await other.upload("guidelines/theirs/g.md", "If there is fever, blood cultures should be drawn.");
    const [node] = await other.rows("scope_nodes");
    const paths = [
      "/patient?id=theirs",
      "/patient?id=theirs&view=recommendations",
      `/document?id=${document_id}`,
      `/event?event=${event_id}`,
      `/node?id=${node.document_id}&node=${node.node_id}`,
      "/batch?kind=guidelines&name=theirs",
    ];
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
    for (const path of ["/document?id=1", "/document", "/patient?id=%00", "/batch?kind=x&name=b", "/nowhere"]) {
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
      "find=(%5B*",
      "from=2999-12-31",
      "open=x+drug-&applies=x&as_of=1000-01-01",
    ];
    for (const view of ["x", "timeline", "recommendations", "notes"]) {
      for (const query of odd) expect(await v.statusOf(`/patient?id=chen&view=${view}&${query}`), query).toBe(200);
    }
  });
});
