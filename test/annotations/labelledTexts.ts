import fc from "fast-check";
import { DOMAINS } from "../../lib/terminology/domains.ts";
import {
  DOC_TIME_RELS,
  LINK_TYPES,
  MODALITIES,
  POLARITIES,
  SUBJECTS,
  TIME_CLASSES,
} from "../../lib/timelines/timeline.ts";

const word = fc.constantFrom("pain", "œdème", "😀", "𝛼1", "<b>", "&", "T1", ";", "R1\tBEFORE");
const gap = fc.constantFrom(" ", "\t", "\n", "\r\n", " \n\n ", "\u2028", "\f");

/** A text, spans of one to three of its words in order, and pairs of those spans. */
export const labelledWords = fc
  .array(fc.tuple(word, gap, fc.nat(2), fc.nat()), { minLength: 1, maxLength: 12 })
  .map((items) => {
    let text = "";
    const words = items.map(([word, gap]) => {
      text += word + gap;
      return { start: text.length - gap.length - word.length, end: text.length - gap.length };
    });
    const spans = items.map(([, , more], index) => ({
      start: words[index].start,
      end: (words[index + more] ?? words[index]).end,
    }));
    return { text, words, spans, pairs: items.map(([, , , other], index) => [index, other % items.length]) };
  });

const oneOf = (values) => fc.constantFrom(...values);
const properties = fc.oneof(
  fc.record(
    {
      kind: fc.constant("event"),
      docTimeRel: oneOf(DOC_TIME_RELS),
      polarity: oneOf(POLARITIES),
      modality: oneOf(MODALITIES),
      subject: oneOf(SUBJECTS),
      domain: oneOf(DOMAINS),
      name: oneOf(["hemoglobin a1c", "oxycodone + acetaminophen", "<b> & c"]),
      amount: oneOf(["9,1 g/dL", "< 5; trace", "1:160"]),
      starts: oneOf(["~2007-10-08", "2007-10..2007-11"]),
    },
    { requiredKeys: ["kind"] },
  ),
  fc.record(
    { kind: fc.constant("time"), class: oneOf(TIME_CLASSES), value: oneOf(["2019-03", "PAST_REF", "<P1D&"]) },
    { requiredKeys: ["kind"] },
  ),
);

/** Mentions over three words leave the middle one out. */
export const labelledNotes = fc
  .tuple(labelledWords, fc.array(fc.tuple(properties, oneOf(LINK_TYPES)), { minLength: 12, maxLength: 12 }))
  .map(([{ text, words, spans, pairs }, choices]) => {
    const mentions = spans.map((span, index) => ({
      ...choices[index][0],
      ...span,
      ...(span.end === words[index + 2]?.end && { pieces: [words[index], words[index + 2]] }),
    }));
    const links = pairs.map(([source, target]) => ({ source, type: choices[source][1], target }));
    return { text, labels: { mentions, links } };
  });
