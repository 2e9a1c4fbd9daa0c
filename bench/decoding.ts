// npm run bench:decoding -- DATA. The decoder against the paper's whole ILP, and how often it proves its result optimal.
import { join } from "node:path";
import { readNoteCorpus } from "../lib/annotations/readCorpus.ts";
import { LANGUAGES } from "../lib/language/languages.ts";
import { decode } from "../lib/timelines/decoding/decode.ts";
import { timelineCorpora } from "../models/noteCorpora.ts";
import { readUnlabelled } from "../models/rebuildLanguage.ts";
import { compareDecoding, problemsOf } from "./decoding/compareDecoding.ts";

const data = process.argv[2];
if (!data) throw new Error("Give the data folder.");

for (const corpus of timelineCorpora("en")) {
  const texts = (await readNoteCorpus(join(data, corpus))).map(({ text }) => text);
  const { notes, ratio, sameObjective, unfinished } = compareDecoding(texts);
  const objective = sameObjective ? "same objective" : "DIFFERENT OBJECTIVE";
  console.log(
    `${corpus}, ${notes} notes: ${ratio.toFixed(0)} times faster, ${objective}; whole ILPs unfinished: ${unfinished}`,
  );
}

for (const language of LANGUAGES) {
  const texts = readUnlabelled(data, language);
  let proved = 0;
  for (const problem of problemsOf(texts, language))
    proved += Number(decode(problem, { constraints: [], cycleCuts: true }).optimal);
  console.log(
    `unlabelled ${language}: ${proved} of ${texts.length} notes proved optimal, with cycle cuts and label bigrams`,
  );
}
