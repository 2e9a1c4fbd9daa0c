import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { LANGUAGES, PACKS } from "../lib/language/languages.ts";
import { packagePath } from "../lib/packagePath.ts";
import { stampExtractorVersion } from "../lib/pipeline/extract/extractorVersion.ts";

const RECOGNISER = "lib/documents/formats/scans/recognise.ts";

/** Tesseract runs in a thread, from its own files. It picks a build of its engine by what Node supports. */
const OCR_FILES = [
  ...["package.json", "src"].map((file) => `tesseract.js/${file}`),
  ...["simd.js", "simd.wasm", "relaxedsimd.js", "relaxedsimd.wasm"].map(
    (build) => `tesseract.js-core/tesseract-core-${build}`,
  ),
  ...["bmp-js/package.json", "bmp-js/index.js", "bmp-js/lib", "is-url", "regenerator-runtime", "wasm-feature-detect"],
  ...LANGUAGES.map((language) => `@tesseract.js-data/${PACKS[language].documents.tesseractCode}/4.0.0_best_int`),
].map((file) => `node_modules/${file}`);

/** The files that a package reads at run time, and where each goes in a bundle that holds that `module`. */
const PACKAGE_FILES = [
  { module: "node_modules/glpk.js/dist/glpk.js", from: "node_modules/glpk.js/dist/glpk.wasm", to: "glpk.wasm" },
  ...OCR_FILES.map((file) => ({ module: RECOGNISER, from: file, to: file })),
];

/** Modules of ours that find a file by their own location, and whose files are provided for here. */
const SELF_LOCATING = ["lib/packagePath.ts", "lib/pipeline/extract/extractorVersion.ts", RECOGNISER];

/**
 * What to copy beside these modules. Ours name their files in calls to `packagePath`, so the list follows a move by
 * itself. Whatever it cannot account for is thrown: a function without its files would only fail once deployed.
 */
export function runtimeFiles(modules: string[], root = packagePath()): { from: string; to: string }[] {
  const folders = new Set<string>();
  for (const module of modules.filter((path) => /^(lib|functions)\//.test(path) && !SELF_LOCATING.includes(path))) {
    const source = readFileSync(join(root, module), "utf8");
    if (/import\.meta\.|packagePath\((?!\s*")/.test(source)) {
      throw new Error(
        `${module} finds a file in a way that cdk/bundle.ts cannot follow. Use packagePath("FOLDER", …).`,
      );
    }
    for (const [, folder] of source.matchAll(/packagePath\(\s*"([^"]+)"/g)) folders.add(folder!);
  }
  const files = [...folders].map((folder) => ({ from: folder, to: folder }));
  const missing = [
    ...files.map(({ from }) => from),
    ...PACKAGE_FILES.flatMap(({ module, from }) => [module, from]),
  ].find((path) => !existsSync(join(root, path)));
  if (missing) throw new Error(`The functions need ${missing}, which does not exist.`);
  // By its ending, since node_modules may be a link.
  return [...files, ...PACKAGE_FILES.filter(({ module }) => modules.some((path) => path.endsWith(module)))];
}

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
  stampExtractorVersion(folder);
  for (const { from, to } of runtimeFiles(Object.keys(metafile.inputs))) {
    cpSync(packagePath(from), join(folder, to), {
      recursive: true,
      filter: (path) => !/\.(ts|md)$|models.(training|lexicon)$/.test(path),
    });
  }
  return folder;
}
