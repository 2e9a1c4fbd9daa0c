import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { plainTextBlocks } from "../lib/documents/formats/plainText.ts";
import { InputError } from "../lib/errors.ts";
import type { Language } from "../lib/language/languages.ts";
import type { Span } from "../lib/language/text/layout.ts";
import { packagePath } from "../lib/packagePath.ts";
import { DOMAINS } from "../lib/terminology/domains.ts";
import type { LabelledNote, Link, MentionLabel, NoteLabels } from "../lib/timelines/timeline.ts";

const DOC_TIMES = { B: "BEFORE", C: "BEFORE/OVERLAP", O: "OVERLAP", A: "AFTER" } as const;
const CLASSES = {
  dat: "DATE",
  tim: "TIME",
  dur: "DURATION",
  set: "SET",
  qua: "QUANTIFIER",
  pre: "PREPOSTEXP",
} as const;
const LINKS = { in: "CONTAINS", bf: "BEFORE", ov: "OVERLAP", bg: "BEGINS-ON", en: "ENDS-ON" } as const;

const HEADER = /^=== (\S+) (\d{4}-\d\d-\d\d)(?: (dmy|mdy))?$/;
const MARK = /(?:\[([^[\]{}]+)\]|([\p{L}\p{N}][\p{L}\p{N}/.:-]*))\{([^{}]*)\}/gu;
const LABEL = /^(?:([BCOA])(-?[?^*]?@?[cdpmahv]?)|(dat|tim|dur|set|qua|pre))(\d*)((?: (?:in|bf|ov|bg|en)\d+)*)$/;

/** The notes of models/training/notes/LANGUAGE, whose README explains the marks. */
export function readMarkedNotes(language: Language): LabelledNote[] {
  const folder = packagePath("models", "training", "notes", language);
  return readdirSync(folder)
    .sort()
    .flatMap((file) => parseMarkedNotes(readFileSync(join(folder, file), "utf8"), language));
}

export function parseMarkedNotes(file: string, language: Language): LabelledNote[] {
  return file.split(/^(?====)/m).map((section) => {
    const [header = "", ...lines] = section.trimEnd().split(/\r?\n/);
    const [, name, createdAt, order] = HEADER.exec(header) ?? [];
    if (!name) throw new InputError(`Expected "=== NAME YYYY-MM-DD", but found "${header}"`);
    const dateOrder = order as LabelledNote["dateOrder"];
    const { text, labels } = unmark(lines.join("\n"), name);
    return { name, language, createdAt, dateOrder, text, blocks: plainTextBlocks(text), labels };
  });
}

function unmark(marked: string, name: string): { text: string; labels: NoteLabels } {
  const fault = (problem: string) => new InputError(`Note ${name}: ${problem}`);
  const mentions: MentionLabel[] = [];
  const numbered = new Map<string, number>();
  const references: { from: number; reference: string }[] = [];
  let removed = 0;
  const text = marked.replace(MARK, (mark, phrase: string | undefined, word: string, label: string, at: number) => {
    const [isLabel, docTime, flags = "", timeClass, number, links = ""] = LABEL.exec(label) ?? [];
    if (!isLabel) throw fault(`{${label}} is not a label`);
    if (number && numbered.has(number)) throw fault(`two mentions have the number ${number}`);
    if (number) numbered.set(number, mentions.length);
    for (const reference of links.split(" ").slice(1)) references.push({ from: mentions.length, reference });
    const words = phrase ?? word;
    const span = { start: at - removed, end: at - removed + words.length };
    mentions.push(
      docTime
        ? eventLabel(span, docTime, flags)
        : { kind: "time", ...span, class: CLASSES[timeClass as keyof typeof CLASSES] },
    );
    removed += mark.length - words.length;
    return words;
  });
  const stray = /.{0,20}[[\]{}]/.exec(text);
  if (stray) throw fault(`the mark at "${stray[0]}" is incomplete`);

  const links = references.map(({ from, reference }): Link => {
    const type = LINKS[reference.slice(0, 2) as keyof typeof LINKS];
    const other = numbered.get(reference.slice(2));
    if (other === undefined || other === from) throw fault(`${reference} points to no other mention`);
    return type === "CONTAINS" ? { source: other, type, target: from } : { source: from, type, target: other };
  });
  return { text, labels: { mentions, links } };
}

function eventLabel(span: Span, docTime: string, flags: string): MentionLabel {
  const has = (flag: string) => flags.includes(flag);
  const domain = DOMAINS.find((name) => has(name[0]!));
  return {
    kind: "event",
    ...span,
    docTimeRel: DOC_TIMES[docTime as keyof typeof DOC_TIMES],
    polarity: has("-") ? "NEG" : "POS",
    modality: has("?") ? "HEDGED" : has("^") ? "HYPOTHETICAL" : has("*") ? "GENERIC" : "ACTUAL",
    subject: has("@") ? "OTHER" : "PATIENT",
    ...(domain && { domain }),
  };
}
