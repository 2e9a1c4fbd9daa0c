import { readFileSync } from "node:fs";
import { packagePath } from "../../lib/packagePath.ts";

/** The examples of docs/library.md as one program each, with what their comments say that they print. */
export const LIBRARY_EXAMPLES = [
  ...readFileSync(packagePath("docs/library.md"), "utf8").matchAll(/^```ts\n(.*?)^```/gms),
].map(([, code]) => ({ code, prints: [...code.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("") }));
