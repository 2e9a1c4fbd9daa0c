import { expect, test } from "vitest";
import { readSettings } from "../../cdk/settings.ts";

test("the institutions are the only setting that is required", () => {
  expect(readSettings({ institutions: "south, north,north" })).toMatchObject({
    institutions: ["north", "south"],
    name: "chronoscope",
    tunnel: true,
  });
});

test("flags, which are strings, mean the same as values in cdk.json", () => {
  const flags = { institutions: "a,b", tunnel: "false", maxCapacity: "16", accounts: "a=123456789012" };
  const json = { institutions: ["a", "b"], tunnel: false, maxCapacity: 16, accounts: ["a=123456789012"] };
  expect(readSettings(flags)).toEqual(readSettings(json));
  expect(readSettings(flags)).toMatchObject({ tunnel: false, maxCapacity: 16 });
});

test.each([
  [{}, /-c institutions=north,south/],
  [{ institutions: "" }, /from 1 to 100/],
  [{ institutions: Array.from({ length: 90 }, (_, n) => `${n}`.padEnd(40, "x")) }, /3,000 characters/],
  [{ institutions: "north/*" }, /letters, digits/],
  [{ institutions: "north,North" }, /letter case/],
  [{ institutions: "north", accounts: "south=123456789012" }, /one of the institutions/],
  [{ institutions: "north", analystNetworks: "10.0.0.0" }, /analystNetworks/],
  [{ institutions: "north", extractConcurrency: "1" }, /extractConcurrency/],
])("refuses %j", (context, message) => {
  expect(() => readSettings(context)).toThrow(message);
});
