// npm run test:corpora -- DATA_FOLDER [vitest's arguments]
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const [folder, ...rest] = process.argv.slice(2);
if (!folder || !existsSync(join(folder, "notes"))) {
  console.error("Give the folder that holds the corpora: npm run test:corpora -- DATA_FOLDER");
  process.exit(2);
}
const { status } = spawnSync("vitest", ["run", "--config", "test/vitest.config.ts", "--project", "corpora", ...rest], {
  stdio: "inherit",
  env: { ...process.env, CORPORA_DIR: resolve(folder) },
});
process.exitCode = status ?? 1;
