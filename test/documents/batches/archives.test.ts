import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { unpack } from "../../../lib/documents/batches/unpack.ts";
import { entriesOf, failing, sourceOf, tar, unpacked, zip } from "./batch.ts";

const CENTRAL_HEADER = Buffer.from("PK\x01\x02", "latin1");
const paths = (entries) => entries.map(({ path }) => path);
const manyRows = `note_id,text\n${Array.from({ length: 20_000 }, (_, row) => `${row},Cough for ${row} days.\n`).join("")}`;

describe("single files", () => {
  it.each([
    ["a.TXT", "text"],
    ["ward/ID001_clinic_003", "text"],
    ["note.001", "text"],
    ["Seen by Dr. Lee", "text"],
    ["a.md", "markdown"],
    ["a.pdf", "pdf"],
  ])("reads %s as %s", async (path, format) => {
    expect(await unpacked(path, "Fever.")).toEqual([{ path, format, text: "Fever." }]);
  });

  it.each([".DS_Store", "__MACOSX/a/._b.txt", "x/Thumbs.db", ".git/config", "~$a.docx", "annotation.conf", "folder/"])(
    "ignores %s without opening it",
    async (path) => expect(await entriesOf({ path, open: () => Promise.reject(new Error()) })).toEqual([]),
  );

  it("names what it does not support", async () => {
    expect(await unpacked("talk.mp3", "ID3")).toEqual([failing("talk.mp3", /\.mp3 are not supported/)]);
    expect(await unpacked("a.xml", "<invoice/>")).toEqual([failing("a.xml", /only as a CDA document, or as Anafora/)]);
  });

  it.each([
    ["a.ann", ""],
    ["a.xml", '<?xml version="1.0"?><!-- <b> --><data/>'],
    ["a.xml", "<xmi:XMI/>"],
  ])("gives %s as labels", async (path, content) => {
    expect(await unpacked(path, content)).toEqual([{ path, type: "labels" }]);
  });
});

describe("archives", () => {
  it("unpacks zip, tar.gz and gz inside each other", async () => {
    const inner = gzipSync(await tar(["./b.txt", "B"], ["rows.csv.gz", gzipSync("text\nC\n")], ["._b.txt", "junk"]));
    const outer = zip({ "dir/": "", "dir/é.txt": "A", "__MACOSX/dir/._é.txt": "junk", "in.tar.gz": inner });
    expect(await entriesOf(sourceOf("x.zip", outer, 7))).toMatchObject([
      { path: "x.zip/dir/é.txt", text: "A" },
      { path: "x.zip/in.tar.gz/b.txt", text: "B" },
      { path: "x.zip/in.tar.gz/rows.csv.gz#2", text: "C" },
    ]);
  });

  it("keeps paths inside the archive, and loses no file to a path used twice", async () => {
    const names = ["../../a.txt", "/a.txt", "C:\\a.txt", "a (2).txt"];
    const expected = ["a.txt", "a (2).txt", "a (3).txt", "a (2) (2).txt"];
    const archives = {
      "x.zip": zip(Object.fromEntries(names.map((name) => [name, name]))),
      "x.tar": await tar(...names.map((name) => [name, name])),
    };
    for (const [path, bytes] of Object.entries(archives)) {
      expect(await unpacked(path, bytes)).toMatchObject(
        names.map((text, index) => ({ path: `${path}/${expected[index]}`, text })),
      );
    }
  });

  it("follows no link, and goes on after a file that it leaves unread or half read", async () => {
    const archive = await tar(
      [{ name: "link.txt", type: "symlink", linkname: "../outside.txt" }],
      ["talk.mp3", Buffer.alloc(300_000)],
      ["large.md", Buffer.alloc(5_000_000, "a")],
      ["bad.txt.gz", Buffer.alloc(300_000, "a")],
      ["last.txt", "Z"],
    );
    expect(await unpacked("x.tgz", gzipSync(archive))).toMatchObject([
      failing("x.tgz/link.txt", /links in archives are not followed/),
      failing("x.tgz/talk.mp3", /not supported/),
      failing("x.tgz/large.md", /limit of 4 MB/),
      failing("x.tgz/bad.txt.gz", /gzip file is damaged/),
      { path: "x.tgz/last.txt", text: "Z" },
    ]);
  });

  it.each(["x.zip", "x.tar", "x.tar.gz", "x.txt.gz", "x.csv.gz", "x.jsonl.gz", "x.xlsx"])(
    "fails a broken %s",
    async (path) => {
      for (const content of ["not an archive", "junk ".repeat(500), ""]) {
        expect(await unpacked(path, content)).toEqual([failing(path, /damaged|no documents|empty/)]);
      }
    },
  );

  it("keeps what came before the place where an archive is cut short", async () => {
    const archive = gzipSync(await tar(["a.txt", "A"], ["b.pdf", randomBytes(400_000)]));
    expect(await unpacked("x.tgz", archive.subarray(0, 300_000))).toMatchObject([
      { text: "A" },
      failing("x.tgz/b.pdf", /cut short/),
      failing("x.tgz", /cut short/),
    ]);
    const table = gzipSync(manyRows);
    const entries = await unpacked("t.csv.gz", table.subarray(0, table.length / 2));
    expect(entries.pop()).toEqual(failing("t.csv.gz", /cut short/));
    expect(entries.length).toBeGreaterThan(5000);
    expect(entries.every(({ noteId, text }) => text === `Cough for ${noteId} days.`)).toBe(true);
  });

  it("fails a damaged or encrypted member alone", async () => {
    const archive = zip({ "a.txt": "locked locked", "b.txt": "no fever", "c.txt": "C" }, { level: 0 });
    archive.write("so", archive.indexOf("no fever"));
    const header = archive.indexOf(CENTRAL_HEADER);
    archive[header + 8] |= 1;
    archive[header + 24] -= 12;
    expect(await unpacked("x.zip", archive)).toMatchObject([
      failing("x.zip/a.txt", /encrypted/),
      failing("x.zip/b.txt", /damaged/),
      { text: "C" },
    ]);
  });

  it("refuses nesting, sizes and paths past the limits", async () => {
    const nested = (depth) => (depth === 1 ? zip({ "a.txt": "A" }) : zip({ "z.zip": nested(depth - 1) }));
    expect(await unpacked("z.zip", nested(4))).toMatchObject([{ text: "A" }]);
    expect(await unpacked("z.zip", nested(5))).toMatchObject([{ error: expect.stringMatching(/limit of 4 levels/) }]);

    const bomb = zip({ "a.csv": "a", "b.csv": "b", "c.csv": "c" });
    for (let at = bomb.indexOf(CENTRAL_HEADER); at >= 0; at = bomb.indexOf(CENTRAL_HEADER, at + 1)) {
      bomb.writeUInt32LE(4e9, at + 24);
    }
    expect(await unpacked("x.zip", zip({ "in.zip": bomb }))).toEqual([failing("x.zip", /limit of 8 GB/)]);
    const [long] = await unpacked("x.zip", zip({ [`${"a".repeat(600)}.txt`]: "A" }));
    expect(long.error).toMatch(/limit of 512 characters/);
  });

  it("stops reading an endless document at its limit, and closes the source", async () => {
    let closed = false;
    async function* endless() {
      try {
        for (;;) yield Buffer.alloc(1 << 20, "a");
      } finally {
        closed = true;
      }
    }
    expect(await entriesOf({ path: "a.txt", open: async () => endless() })).toEqual([
      failing("a.txt", /limit of 8 MB/),
    ]);
    expect(closed).toBe(true);
    for (const path of ["a.csv", "a.json", "a.jsonl"]) {
      expect(await entriesOf({ path, open: async () => endless() })).toEqual([failing(path, /limit of \d+ MB/)]);
    }
  });

  it("leaves no temporary file, even while it reads", async () => {
    const folder = mkdtempSync(join(tmpdir(), "archives-"));
    vi.stubEnv("TMPDIR", folder);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    });
    const entries = unpack(sourceOf("x.zip", zip({ "t.csv": manyRows })), { kind: "notes" });
    expect(paths([(await entries.next()).value])).toEqual(["x.zip/t.csv#2"]);
    expect(readdirSync(folder)).toEqual([]);
    await entries.return();
  });
});

it("throws an error of the source's own stream as it is, through every decoder", async () => {
  const files = {
    "a.txt": "Fever.",
    "a.csv": manyRows,
    "b.csv": Buffer.from(`\ufeff${manyRows}`, "utf16le"),
    "manifest.csv": "file,patient_id\na.txt,1\n",
    "a.jsonl": '{"text":"A"}\n{"text":"B"}\n',
    "a.csv.gz": gzipSync(manyRows),
    "a.zip": zip({ "a.txt": "A" }),
    "a.xlsx": zip({ "a.txt": "A" }),
    "a.tar": await tar(["t.csv.gz", gzipSync(manyRows)]),
    "a.tgz": gzipSync(await tar(["in.zip", zip({ "t.csv": manyRows })])),
  };
  const outage = new Error("connection reset");
  for (const [path, content] of Object.entries(files)) {
    async function* breaking() {
      yield Buffer.from(content).subarray(0, content.length / 2);
      throw outage;
    }
    const seen = [];
    const reading = async () => {
      for await (const { type } of unpack({ path, open: async () => breaking() }, { kind: "notes" })) seen.push(type);
    };
    await expect(reading(), path).rejects.toBe(outage);
    expect(seen, path).not.toContain("failure");
    await expect(entriesOf({ path, open: () => Promise.reject(outage) }), path).rejects.toBe(outage);
  }
});
