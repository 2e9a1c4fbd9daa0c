import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { packagePath } from "../../packagePath.ts";

/** The folders of lib that cannot change a document's rows. Any other counts, so a new one is never forgotten. */
const BYSTANDERS = /^(cli|viewer|store|exports|library|pipeline(?!\/extract\/))\//;

const STAMP = "extractor.version";
const HERE = dirname(fileURLToPath(import.meta.url));

let version: string | undefined;

/** A hash of the extractor's sources and the shipped models, so that nobody has to remember to raise it. */
export function extractorVersion(ownTermsDigest?: string): string {
  version ??= existsSync(join(HERE, STAMP)) ? readFileSync(join(HERE, STAMP), "utf8") : hashSources(packagePath());
  return ownTermsDigest ? `${version}+${ownTermsDigest}` : version;
}

/** Built code ships without its sources, so the build leaves their hash beside it. */
export function stampExtractorVersion(folder = HERE): void {
  writeFileSync(join(folder, STAMP), hashSources(packagePath()));
}

export function hashSources(root: string): string {
  const sources = readdirSync(join(root, "lib"), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path.endsWith(".ts") && !BYSTANDERS.test(path));
  const models = readdirSync(join(root, "models")).filter((name) => name.endsWith(".model"));
  const hash = createHash("sha256");
  for (const path of [...sources.map((each) => `lib/${each}`), ...models.map((each) => `models/${each}`)].sort()) {
    hash.update(path).update(readFileSync(join(root, path)));
  }
  return hash.digest("hex").slice(0, 12);
}
