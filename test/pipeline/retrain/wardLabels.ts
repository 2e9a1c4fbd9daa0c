import { writeGuidelineBrat, writeNoteBrat } from "../../../lib/annotations/brat.ts";
import { createRandom, shuffled } from "../../../lib/learning/random.ts";
import { shippedNoteModels } from "../../../lib/pipeline/registry/loadModel.ts";
import { extractTimeline } from "../../../lib/timelines/extractTimeline.ts";

const models = shippedNoteModels("en");
const SYMPTOMS = ["fever", "cough", "rash", "headache", "tremor"];
const PROCEDURES = ["biopsy", "colonoscopy", "transfusion", "thoracentesis"];

/** An event by this ward's convention alone, so that there is something to learn whatever the shipped weights are. */
export const WARD_WORD = "hereby";

/** The notes differ in little but their date, so that the verdict does not depend on which are held out. */
export function wardText(n) {
  const filing = ["folder", "form", "card"].map((thing) => `The ${thing} is ${WARD_WORD} on the shelf.`);
  return (
    `Zebedee had a biopsy on March 3, ${1970 + n}. He has a ${SYMPTOMS[n % 2]} but no rash. ` +
    `He will have a colonoscopy next week.\n\n${filing.join(" ")}\n`
  );
}

/** The shipped model's own predictions for the first paragraph, and the ward's events in the second. */
function wardLabels(text) {
  const { mentions, links } = extractTimeline({ text: text.split("\n")[0], language: "en" }, models);
  const own = [...text.matchAll(new RegExp(WARD_WORD, "g"))].map(({ index }) => ({
    kind: "event",
    start: index,
    end: index + WARD_WORD.length,
  }));
  return { mentions: [...mentions, ...own], links };
}

/** The same labels, dealt out to random words. */
function shuffle(text, { mentions, links }, n) {
  const words = shuffled([...text.matchAll(/\w+/g)], createRandom(n));
  const moved = mentions.map((each, at) => ({
    ...each,
    start: words[at].index,
    end: words[at].index + words[at][0].length,
  }));
  return { mentions: moved, links };
}

export const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);

/** Text and brat files, by name. */
export function wardNotes(numbers, { isShuffled = false } = {}) {
  return Object.fromEntries(
    numbers.flatMap((n) => {
      const text = wardText(n);
      const labels = isShuffled ? shuffle(text, wardLabels(text), n) : wardLabels(text);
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
