import { posix } from "node:path";

/** Top first. A folder of lib imports from its own row and those below. "." stands for the files directly in lib. */
const LAYERS = [
  ["cli", "viewer", "index.ts", "library"],
  ["pipeline"],
  ["store"],
  ["exports"],
  ["annotations", "documents"],
  ["timelines", "guidelines"],
  ["terminology"],
  ["language"],
  ["learning", "ilp"],
  ["."],
];

const rowOf = (layer) => LAYERS.findIndex((row) => row.includes(layer));
const isPure = (layer) => layer === "exports" || (layer !== "." && rowOf(layer) >= rowOf("timelines"));

const IMPURE = /^(node:(?!crypto$|zlib$)|@aws-sdk\/|lib\/packagePath\.ts$)/;
const CLOCK = /\bDate\.now\(|\bnew Date\(\)|\bperformance\.now\(|\bMath\.random\(/;

/** Packages that one layer keeps to itself. */
const OWNERS = [
  { packages: /^(drizzle-orm|pg$)/, layer: "store" },
  { packages: /^glpk\.js/, layer: "ilp" },
];

function layerOf(path) {
  const [, name, ...rest] = path.split("/");
  return rest.length > 0 || name === "index.ts" ? name : ".";
}

/** What is wrong with the file of lib at `path`. */
export function breaches(path, source) {
  const layer = layerOf(path);
  if (rowOf(layer) < 0) return [`lib/${layer} has no place among the layers`];
  const found = isPure(layer) && CLOCK.test(source) ? ["it is pure, and reads no clock or unseeded chance"] : [];
  for (const [, name] of source.matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"/gm)) {
    const isOurs = name.startsWith(".");
    const target = isOurs ? posix.join(posix.dirname(path), name) : name;
    const owner = OWNERS.find(({ packages }) => packages.test(target))?.layer ?? layer;
    if (isOurs && !target.startsWith("lib/")) found.push(`${target} is outside lib`);
    else if (isOurs && rowOf(layerOf(target)) < rowOf(layer)) found.push(`${target} is in a layer above it`);
    else if (isPure(layer) && IMPURE.test(target)) found.push(`it is pure, and cannot import ${target}`);
    else if (owner !== layer) found.push(`only lib/${owner} imports ${target}`);
  }
  return found;
}
