import type { WordRole } from "../../../language/packs/wordRoles.ts";
import { roleOf } from "../../../language/words/roleOf.ts";
import { hashText } from "../../../learning/hash.ts";
import type { FoundTime, Placement } from "../../times/foundTime.ts";
import { indexAt } from "../../times/surroundings.ts";
import { type Dating, propose, type RelatedEvent, topicOf } from "../dating.ts";
import { isPoint } from "./anchors.ts";

const TEST = hashText("test" satisfies WordRole);
const NEAR_TOKENS = 5;

/**
 * A result has its test's date: "Labs of March 15: sodium 131. Potassium 4.1." The date holds until another is given,
 * the paragraph ends or a sentence holds no result.
 */
export function estimateFromTests(dating: Dating): void {
  const { mentions, sentences, analysed } = dating;
  let test: { placement: Placement; sentence: number } | undefined;
  mentions.forEach((mention, index) => {
    const sentence = sentences[index]!;
    const paragraphOf = (number: number) => analysed.sentences[number]?.paragraph;
    if (test && (sentence > test.sentence + 1 || paragraphOf(sentence) !== paragraphOf(test.sentence)))
      test = undefined;
    if (mention.kind === "time" && (mention.class === "DATE" || mention.class === "TIME")) {
      test = datesTest(dating, index) ? { placement: mention.placement!, sentence } : undefined;
    } else if (test && (mention as RelatedEvent).domain === "measurement") {
      test.sentence = sentence;
      if (!dating.estimates[index] && (mention as RelatedEvent).docTimeRel !== "AFTER")
        propose(dating, index, test.placement, "inferred");
    }
  });
}

function datesTest(dating: Dating, time: number): boolean {
  const { analysed, mentions, noteDay = Infinity } = dating;
  const { start, end, placement } = mentions[time] as FoundTime;
  if (!isPoint(dating, time) || placement!.first >= noteDay) return false;
  const [first, last] = [indexAt(analysed.tokens, start), indexAt(analysed.tokens, end)];
  const near = analysed.tokens
    .slice(Math.max(0, first - NEAR_TOKENS), last + 2)
    .filter(({ sentence }) => sentence === dating.sentences[time]);
  const opensResults = topicOf(dating, time) === "results" && dating.sentences[time - 1] !== dating.sentences[time];
  return opensResults || near.some(({ hash }) => roleOf(hash, analysed.language) === TEST);
}
