import { writeGuidelineBrat, writeNoteBrat } from "../../lib/annotations/brat.ts";
import { createRandom, randomBelow, shuffled } from "../../lib/learning/random.ts";
import { languageModel, shippedModelBytes } from "../../lib/pipeline/shippedModels.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { decodeNotesModel } from "../../lib/timelines/notesModel.ts";

const models = { language: languageModel("en"), notes: decodeNotesModel(shippedModelBytes("notes", "en"), "shipped") };
const SYMPTOMS = ["fever", "cough", "rash", "headache", "tremor"];
const PROCEDURES = ["biopsy", "colonoscopy", "transfusion", "thoracentesis"];

/** An event by this ward's convention alone, so that there is something to learn whatever the shipped weights are. */
export const WARD_WORD = "hereby";

export function wardText(n) {
  const [symptom, absent] = [SYMPTOMS[n % 5], SYMPTOMS[(n + 2) % 5]];
  return (
    `Zebedee had a ${PROCEDURES[n % 4]} on March ${(n % 28) + 1}, ${2000 + n}. He has a ${symptom} but no ${absent}. ` +
    `He will have a ${PROCEDURES[(n + 1) % 4]} next week.\n\nThe folder is ${WARD_WORD} on the shelf.\n`
  );
}

function wardLabels(text) {
  const { mentions, links } = extractTimeline({ text, language: "en" }, models);
  const start = text.indexOf(WARD_WORD);
  const own = { kind: "event", start, end: start + WARD_WORD.length };
  return {
    mentions: [...mentions.filter((mention) => mention.start < start), own],
    links: links.filter(({ source, target }) => mentions[source].start < start && mentions[target].start < start),
  };
}

/** The same spans, with the events' properties dealt out at random and the links joining random mentions. */
function shuffle({ mentions, links }, n) {
  const random = createRandom(n);
  const events = shuffled(
    mentions.filter(({ kind }) => kind === "event"),
    random,
  );
  const any = () => randomBelow(random, mentions.length);
  return {
    mentions: mentions.map((each) =>
      each.kind === "event" ? { ...events.pop(), start: each.start, end: each.end } : each,
    ),
    links: links
      .map(({ type }) => ({ source: any(), type, target: any() }))
      .filter(({ source, target }) => source !== target),
  };
}

export const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);

/** Text and brat files, by name. */
export function wardNotes(numbers, { isShuffled = false } = {}) {
  return Object.fromEntries(
    numbers.flatMap((n) => {
      const text = wardText(n);
      const labels = isShuffled ? shuffle(wardLabels(text), n) : wardLabels(text);
      return [
        [`n${n}.txt`, text],
        [`n${n}.ann`, writeNoteBrat(text, labels)],
      ];
    }),
  );
}

/** This ward has a piece of advice in its own slang. */
export function wardGuidelines(numbers) {
  return Object.fromEntries(
    numbers.flatMap((n) => {
      const condition = `If the ${SYMPTOMS[n % 5]} lasts ${n + 2} days`;
      const advice = [`a ${PROCEDURES[n % 4]} should be offered`, "Tea o'clock, matron style"];
      const text = `# Guideline ${n}\n\nThis problem is common. Two trials compared the treatments. The panel found no other study.\n\n${condition}, ${advice[0]}.\n\n## Custom\n\n${advice[1]}.\n`;
      const segment = (kind, words) => ({ kind, start: text.indexOf(words), end: text.indexOf(words) + words.length });
      const segments = [segment("condition", condition), ...advice.map((words) => segment("recommendation", words))];
      return [
        [`g${n}.md`, text],
        [`g${n}.ann`, writeGuidelineBrat(text, { segments, edges: [{ parent: 0, child: 1 }] })],
      ];
    }),
  );
}
