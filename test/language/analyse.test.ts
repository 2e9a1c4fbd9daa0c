import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../lib/language/analyse.ts";
import { decodeLanguageModel, encodeLanguageModel } from "../../lib/language/syntax/languageModel.ts";
import { trainLanguageModel } from "../../lib/language/syntax/trainLanguageModel.ts";
import { readTreebank } from "../../lib/language/syntax/treebank.ts";
import { clusterOf, learnWordClusters, NO_CLUSTERS } from "../../lib/language/syntax/wordClusters.ts";
import { tokenise } from "../../lib/language/text/tokenise.ts";
import { exchangeClusters } from "../../lib/learning/exchangeClusters.ts";
import { languageModel } from "../../lib/pipeline/registry/shippedModels.ts";

const parse = (text, model) => {
  const { tokens } = analyse(text, model);
  return tokens.map(
    ({ text, tag, form, relation, head }) => `${text} ${form || tag} ${relation} ${tokens[head]?.text}`,
  );
};

test("the shipped models tag and parse clinical sentences", () => {
  expect(parse("The scan showed a mass.", languageModel("en"))).toEqual([
    "The DET det scan",
    "scan NOUN nsubj showed",
    "showed past root undefined",
    "a DET det mass",
    "mass NOUN obj showed",
    ". PUNCT punct showed",
  ]);
  expect(parse("Nous retirerons le drain.", languageModel("fr")).slice(0, 4)).toEqual([
    "Nous PRON nsubj retirerons",
    "retirerons future root undefined",
    "le DET det drain",
    "drain NOUN obj retirerons",
  ]);
});

test("capitals, bullets and emphasis marks do not change a parse", () => {
  const plain = (text) =>
    parse(text, languageModel("en"))
      .map((line) => line.toLowerCase())
      .filter((line) => !/^[-*]/.test(line));
  expect(plain("- She **denies** any pain.")).toEqual(plain("She denies any pain."));
  expect(plain("SHE DENIES ANY PAIN.")).toEqual(plain("She denies any pain."));
});

test("every sentence of any text is one tree", () => {
  const word = fc.oneof(
    fc.constantFrom(..."the pain was not , . ** - \n if and of".split(" ")),
    fc.string({ maxLength: 5 }),
  );
  const property = fc.property(fc.array(word, { maxLength: 60 }), fc.boolean(), (words, paperTokens) => {
    const { tokens, sentences } = analyse(words.join(" "), languageModel("en"), { paperTokens });
    const rootOf = (i) => (tokens[i].head < 0 ? i : rootOf(tokens[i].head));
    const roots = tokens.map((_, i) => rootOf(i));
    expect([...new Set(roots)].map((root) => tokens[root].sentence)).toEqual(sentences.map((_, i) => i));
    expect(roots.map((root) => tokens[root].sentence)).toEqual(tokens.map(({ sentence }) => sentence));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

const CONLLU = `# sent_id = 1
1 Il il PRON _ _ 2 nsubj _ _
2 toussera tousser VERB _ Tense=Fut|VerbForm=Fin 0 root _ _
3-4 au _ _ _ _ _ _ _ _
3 à à ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 lit lit NOUN _ _ 2 obl:mod _ _

`.replaceAll(" ", "\t");

test("a model overfits a tiny treebank, and parses the same after saving and loading", () => {
  const schedule = { epochs: 5, prune: 0 };
  const model = trainLanguageModel(readTreebank(CONLLU.repeat(12), "fr"), NO_CLUSTERS, "fr", {
    tagger: schedule,
    parser: schedule,
  });
  const expected = [
    "Il PRON nsubj toussera",
    "toussera future root undefined",
    "au ADP case lit",
    "lit NOUN obl toussera",
  ];
  expect(parse("Il toussera au lit", model)).toEqual(expected);
  expect(parse("Il toussera au lit", decodeLanguageModel(encodeLanguageModel(model), "m"))).toEqual(expected);
});

test("symbols that keep the same company share a cluster", () => {
  const sequence = Int32Array.from({ length: 400 }, (_, i) =>
    i % 2 === 0 ? (i % 6 === 0 ? 0 : 1) : i % 10 === 1 ? 2 : 3,
  );
  const [a, b, c, d] = exchangeClusters(sequence, 4, 2);
  expect([a === b, c === d, a === c]).toEqual([true, true, false]);
});

test("rare words have no cluster", () => {
  const clusters = learnWordClusters(["a rash", "a rash", "a Rash", "a wheal"], "en");
  expect(tokenise("rash wheal", "en").map(({ hash }) => clusterOf(clusters, hash) > 0)).toEqual([true, false]);
});
