import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAnafora } from "../../lib/annotations/anafora.ts";
import { scoreNote, totalScores } from "../../lib/timelines/scoring/scoreNote.ts";

const folder = join(process.env.CORPORA_DIR, "scoring");

function labels(side, name) {
  const [file] = readdirSync(join(folder, side, name));
  return readAnafora(readFileSync(join(folder, side, name, file), "utf8"));
}

test("gives the counts of the official Clinical TempEval scorer", () => {
  const names = readdirSync(join(folder, "reference"));
  const scores = totalScores(names.map((name) => scoreNote(labels("reference", name), labels("predicted", name))));
  const rows = readFileSync(join(folder, "expected.txt"), "utf8")
    .split("\n")
    .filter((line) => /^[A-Z]/.test(line));
  expect(rows).toHaveLength(12);
  for (const row of rows) {
    const [name, gold, predicted, correct, , , f1] = row.split("\t").map((cell) => cell.trim());
    const actual = scores[name.replace("TLINK:Type", "links").replace("EVENT:DocTimeRel", "docTimeRel")];
    const right = correct.startsWith("(") ? `(${actual.correct}, ${actual.found})` : `${actual.correct}`;
    expect([name, `${actual.gold}`, `${actual.predicted}`, right, actual.f1.toFixed(3)]).toEqual([
      name,
      gold,
      predicted,
      correct,
      f1,
    ]);
  }
});
