// How often `chronoscope concepts` gives the MeSH code that BC5CDR's annotators gave.
// Usage: node dist/bench/concepts.js DATA
import { join } from "node:path";
import { groupBy } from "../lib/collections.ts";
import { shippedTerminology } from "../lib/pipeline/registry/shippedModels.ts";
import { conceptNamed } from "../lib/terminology/conceptNamed.ts";
import { readRecords } from "../models/terminology/draft.ts";
import { meshId } from "../models/terminology/mesh.ts";
import { needsContext } from "../models/terminology/termLists.ts";

const data = process.argv[2];
if (!data) throw new Error("Name the data folder: node dist/bench/concepts.js DATA");

const mentions = readRecords(join(data, "concepts", "bc5cdr-dev.tsv"))
  .filter(([mention]) => !needsContext(mention!))
  .map(([mention, type, code, count]) => {
    const id = conceptNamed(shippedTerminology(), mention!)?.id;
    return { type, count: Number(count), outcome: id === meshId(code!) ? "right" : id ? "another" : "none" };
  });

console.table(
  [...groupBy(mentions, ({ type }) => type)].map(([type, all]) => {
    const total = (some: typeof all) => some.reduce((sum, { count }) => sum + count, 0);
    const share = (wanted: string) => (total(all.filter(({ outcome }) => outcome === wanted)) / total(all)).toFixed(3);
    return { type, mentions: total(all), right: share("right"), another: share("another"), none: share("none") };
  }),
);
