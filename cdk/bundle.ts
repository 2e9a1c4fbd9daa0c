import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { packagePath } from "../lib/packagePath.ts";

/** The files that a module reads at run time, and where each goes. A bundle gets those of the modules that it holds. */
const RUNTIME_FILES = [
  { module: "node_modules/glpk.js/dist/glpk.js", from: "node_modules/glpk.js/dist/glpk.wasm", to: "glpk.wasm" },
  { module: "lib/pipeline/registry/shippedModels.ts", from: "models", to: "models" },
  { module: "lib/store/db/migrate.ts", from: "migrations", to: "migrations" },
];

/** Builds functions/NAME into a folder that needs nothing else. It is not minified: logs name an error's line. */
export function bundle(name: string, folder: string): string {
  rmSync(folder, { recursive: true, force: true });
  const { metafile } = buildSync({
    absWorkingDir: packagePath(),
    entryPoints: [join("functions", name, "index.ts")],
    outdir: folder,
    bundle: true,
    // What is imported on demand, such as the PDF reader, stays out of the cold start.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["pg-native"],
    metafile: true,
    logLevel: "error",
    // CommonJS packages, pg among them, require Node's own modules.
    banner: {
      js: 'import { createRequire as __require_from } from "node:module"; const require = __require_from(import.meta.url);',
    },
  });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  for (const { module, from, to } of RUNTIME_FILES) {
    if (!(module in metafile.inputs)) continue;
    cpSync(packagePath(from), join(folder, to), {
      recursive: true,
      filter: (path) => !/\.(ts|md)$|models.training$/.test(path),
    });
  }
  return folder;
}
