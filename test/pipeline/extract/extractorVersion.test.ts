import { expect, test } from "vitest";
import { hashSources } from "../../../lib/pipeline/extract/extractorVersion.ts";
import { folderWith } from "../../support/scratch.ts";

const versionWith = (files) =>
  hashSources(folderWith({ "lib/errors.ts": "", "models/language-en.model": "", ...files }));

test.each(["lib/timelines/a.ts", "lib/newLayer/a.ts", "lib/pipeline/extract/a.ts", "models/language-en.model"])(
  "a change to %s is a new extractor",
  (path) => expect(versionWith({ [path]: "changed" })).not.toBe(versionWith({})),
);

test.each(["lib/viewer/a.ts", "lib/pipeline/admin/a.ts", "models/README.md"])("a change to %s is not", (path) => {
  expect(versionWith({ [path]: "changed" })).toBe(versionWith({}));
});
