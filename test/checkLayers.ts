import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { breaches } from "./support/layers.ts";

for (const file of readdirSync("lib", { recursive: true }).filter((name) => name.endsWith(".ts"))) {
  const path = `lib/${file.replaceAll(sep, "/")}`;
  for (const breach of breaches(path, readFileSync(path, "utf8"))) {
    console.error(`${path}: ${breach}`);
    process.exitCode = 1;
  }
}
