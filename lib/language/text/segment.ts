import type { AnalysedText, Section } from "../analysedText.ts";
import type { Language } from "../languages.ts";
import { PACKS } from "../languages.ts";
import { type Heading, inlineHeading, lineHeading, opensWithCapitalLabel } from "./headings.ts";
import type { Block } from "./layout.ts";
import { findLines } from "./lines.ts";
import { LONGEST_SENTENCE, sentenceEnd } from "./sentenceEnd.ts";
import { type TokenOptions, tokenise } from "./tokenise.ts";
import { findWraps } from "./wraps.ts";

export interface SegmentOptions extends TokenOptions {
  /** A reader's layout. Each block starts a sentence, and each heading block a section. */
  blocks?: readonly Block[] | undefined;
}

/** Under an inline heading these hold one paragraph: what comes after "Family history: none" is the patient's again. */
const BRIEF_TOPICS = new Set(["family-history", "allergies", "medications", "social-history", "complaint"]);

/** Splits a text into tokens, sentences and sections. Every token is in one sentence, and a heading is a sentence. */
export function segment(text: string, language: Language, options: SegmentOptions = {}): AnalysedText {
  const { abbreviations, danglingWords } = PACKS[language].conventions;
  const tokens = tokenise(text, language, options);
  const lines = findLines(text, tokens, options.blocks ?? []);
  const wraps = findWraps(tokens, lines, danglingWords);
  const analysed: AnalysedText = { text, language, tokens, sentences: [], sections: [] };
  const outline: Outline = { section: -1, enclosing: -1, ranked: [] };
  let paragraph = -1;
  let underHeading = false;

  for (let i = 0; i < lines.length; i++) {
    const line = lines[i]!;
    if (line.opensParagraph) paragraph++;
    if (line.opensParagraph || opensWithCapitalLabel(tokens, line)) {
      if (BRIEF_TOPICS.has(analysed.sections[outline.section]?.topic ?? "")) outline.section = outline.enclosing;
    }
    const heading = lineHeading(tokens, line, language, underHeading);
    underHeading = heading !== undefined;
    if (!heading) while (wraps[i + 1] && !isKnownHeading(i + 1)) i++;
    const { endToken } = lines[i]!;
    for (let first = line.firstToken; first < endToken; ) {
      const opening = heading ?? inlineHeading(tokens, first, endToken, language, first === line.firstToken);
      if (opening && (opening.inline || first === line.firstToken)) openSection(analysed.sections, outline, opening);
      const end = opening
        ? Math.min(opening.endToken, first + LONGEST_SENTENCE)
        : sentenceEnd(tokens, first, endToken, abbreviations);
      addSentence(analysed, first, end, paragraph, outline.section);
      first = end;
    }
  }
  return analysed;

  function isKnownHeading(index: number): boolean {
    const line = lines[index]!;
    return /^\p{Lu}/u.test(tokens[line.firstToken]!.text) && lineHeading(tokens, line, language, true) !== undefined;
  }
}

interface Outline {
  section: number;
  /** The last section whose heading had a line of its own. */
  enclosing: number;
  /** The open headings that have a level, outermost first. */
  ranked: { level: number; topic: string }[];
}

function openSection(sections: Section[], outline: Outline, { start, end, topic, level, inline }: Heading): void {
  const section = { start, end, heading: { start, end }, topic };
  if (level !== undefined) {
    outline.ranked = outline.ranked.filter((outer) => outer.level < level);
    if (topic === "other") section.topic = outline.ranked.at(-1)?.topic ?? topic;
    outline.ranked.push({ level, topic: section.topic });
  }
  outline.section = sections.push(section) - 1;
  if (!inline) outline.enclosing = outline.section;
}

function addSentence(analysed: AnalysedText, firstToken: number, endToken: number, paragraph: number, section: number) {
  const { tokens, sentences, sections } = analysed;
  const [start, end] = [tokens[firstToken]!.start, tokens[endToken - 1]!.end];
  for (let i = firstToken; i < endToken; i++) tokens[i]!.sentence = sentences.length;
  sentences.push({ start, end, firstToken, endToken, paragraph, section });
  if (section < 0) return;
  sections[section]!.start = Math.min(sections[section]!.start, start);
  sections[section]!.end = end;
}
