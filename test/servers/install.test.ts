import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { workspace } from "../support/cli.ts";
import { LIBRARY_EXAMPLES } from "../support/libraryExamples.ts";

const output = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

describe.each([
  // Without scripts, since a build would rewrite dist/ under the other suites.
  [
    "npm pack",
    (folder) =>
      join(
        folder,
        output(packagePath(), "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder).trim(),
      ),
  ],
  ["a git URL", () => `git+${pathToFileURL(packagePath())}`],
])("installed from %s", (_, source) => {
  const { folder, write } = workspace();

  test("ingest and sql work outside the checkout", () => {
    write({ "package.json": "{}", "notes/a.html": "<p>She had a colonoscopy in 2015.</p>" });
    output(folder, "npm", "install", "--prefer-offline", source(folder));
    const chronoscope = (...args) => output(folder, join(folder, "node_modules/.bin/chronoscope"), ...args);
    chronoscope("ingest", "notes");
    expect(JSON.parse(chronoscope("sql", "select phrase, starts_within from timeline", "--format", "json"))).toEqual([
      { phrase: "colonoscopy", starts_within: "[2015-01-01,2016-01-01)" },
    ]);
  }, 900_000);

  test("a scan is read with the installed data", () => {
    const scan = JSON.stringify(packagePath("test/documents/formats/scans/sideways.pdf"));
    write({ "scan.mjs": `console.log((await (await import("chronoscope")).readDocument(${scan})).text);` });
    expect(output(folder, process.execPath, "scan.mjs")).toContain("myocardial infarction");
  });

  test("the library's examples run, and pass a strict type check", () => {
    const names = LIBRARY_EXAMPLES.map((_, index) => `example${index}.mts`);
    write(Object.fromEntries(LIBRARY_EXAMPLES.map(({ code }, index) => [names[index], code])));
    const mistake =
      'import type { TimelineEvent } from "chronoscope";\n// @ts-expect-error\nexport type A = TimelineEvent["none"];';
    write({ "mistake.mts": mistake });
    output(folder, packagePath("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "mistake.mts", ...names);
    for (const [index, { prints }] of LIBRARY_EXAMPLES.entries()) {
      expect(output(folder, process.execPath, `example${index}.mjs`)).toBe(prints);
    }
  });
});
