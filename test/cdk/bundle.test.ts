import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runtimeFiles } from "../../cdk/bundle.ts";
import { packagePath } from "../../lib/packagePath.ts";
import { folderWith } from "../support/scratch.ts";

function filesFor(source, others = { "lib/documents/formats/scans/recognise.ts": "" }) {
  const root = folderWith({ "lib/moved/reader.ts": source, "models/a.model": "", ...others });
  symlinkSync(packagePath("node_modules"), join(root, "node_modules"));
  return runtimeFiles(["lib/moved/reader.ts"], root);
}

test("a bundle gets the folders that its modules name, wherever those modules lie", () => {
  expect(filesFor('read(packagePath("models", name))')).toEqual([{ from: "models", to: "models" }]);
});

test.each([
  ['packagePath("weights", name)', /need weights/],
  ["packagePath(folder)", /cannot follow/],
  ['new URL("./a.model", import.meta.url)', /cannot follow/],
])("bundling stops at %s", (source, message) => {
  expect(() => filesFor(source)).toThrow(message);
});

test("bundling stops when the module that needs the OCR files has moved", () => {
  expect(() => filesFor("", {})).toThrow(/need .*recognise/);
});
