import { expect, test } from "vitest";
import { shippedTerminology } from "../../lib/pipeline/registry/shippedModels.ts";
import { faultsOfOwnTerms, withOwnTerms } from "../../lib/terminology/ownTerms.ts";
import { isA, keysOf, lookUp } from "../../lib/terminology/terminology.ts";
import { sureTerms } from "./notes.ts";

const shipped = shippedTerminology();
const trialDrug = {
  term: "zorbex",
  conceptId: "LOCAL:1",
  name: "Zorbaxaban",
  domain: "drug",
  parents: ["MESH:D000925"],
};

test("an own concept is found by its term and its name, and under its parents", () => {
  const own = withOwnTerms(shipped, [trialDrug]);
  expect(sureTerms("Started Zorbex, that is zorbaxaban.", "en", own)).toEqual([
    "Zorbex: Zorbaxaban",
    "zorbaxaban: Zorbaxaban",
  ]);
  expect(isA(own, "LOCAL:1", "MESH:D000925")).toBe(true);
  expect(lookUp(shipped, "zorbex")).toBeUndefined();
});

test("an own term takes the place of the shipped senses, in its language only", () => {
  const own = withOwnTerms(shipped, [{ term: "PE", conceptId: "MESH:D011225", language: "en" }]);
  expect(sureTerms("Heparin was given for her PE.", "en", own).at(-1)).toBe("PE: Preeclampsia");
  expect(keysOf(own, "MESH:D011225")).toContain("pe");
  expect(keysOf(own, "MESH:D011655")).not.toContain("pe");
  const french = withOwnTerms(shipped, [{ term: "asthma", conceptId: "MESH:D011225", language: "fr" }]);
  expect(sureTerms("She has asthma.", "en", french)).toEqual(["asthma: Asthma"]);
});

test("each bad row is named with its fault", () => {
  const faults = faultsOfOwnTerms(shipped, [
    trialDrug,
    { term: "--", conceptId: "MESH:D011225" },
    { term: "blip", conceptId: "LOCAL:2" },
    { ...trialDrug, name: "Other" },
    { term: "blop", conceptId: "MESH:D011225", parents: ["LOCAL:9"] },
    { term: "thinner", conceptId: "MESH:D006973", parents: ["MESH:D000075222"] },
  ]);
  expect(faults.map(({ index, fault }) => `${index} ${fault}`)).toEqual([
    expect.stringMatching(/^1 .*no word/),
    expect.stringMatching(/^2 .*needs a name and a domain/),
    expect.stringMatching(/^3 .*another name/),
    expect.stringMatching(/^4 .*LOCAL:9/),
    expect.stringMatching(/^5 .*a kind of itself/),
  ]);
});
