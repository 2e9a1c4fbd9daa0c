import { NO, YES } from "./layoutWords.ts";
import { type Paragraph, textOf } from "./paragraphs.ts";

// A form is rewritten so that it reads plainly: "☒ Asthma", "☐ Diabetes", "Stroke: No".

const TICKED = "☒";
export const EMPTY = "☐";

/** With space around it, since a control often touches its label. */
export const box = (isTicked: boolean) => ` ${isTicked ? TICKED : EMPTY} `;

export const TICKED_SIGN = /[☑☒⊠⌧⮽🗹🗷🗵✅◉]/u;
/** These are boxes in a form, and mere bullets elsewhere. */
export const HOLLOW_SIGN = /[□▢◻⬜❏❐❑❒⭘🞎🞏🞐]/u;
const TYPED_EMPTY = /\[[\s_]{1,3}\]|\(\s{1,3}\)/u;
const TYPED_TICK = /\[[\s_]?[xX✓✔✗✘√][\s_]?\]|\(\s?[xX✓✔]\s?\)/u;
const BARE_TICK = /^[xX✓✔✗✘√🗸🗶]$/u;

const BOX = `[${EMPTY}${TICKED}]`;
const HAS_BOX = new RegExp(BOX);
const ONLY_BOX = new RegExp(`^${BOX}$`);
const ANSWER = String.raw`(?<![\p{L}/])(?:${YES}|${NO})(?![\p{L}'’-])`;
const IS_ANSWER = new RegExp(`^${ANSWER}$`, "iu");
const IS_NO = new RegExp(`^${NO}$`, "iu");
const CHOICES = new RegExp(
  `(${BOX}) (${ANSWER})[ /,]+(${BOX}) (${ANSWER})|(${ANSWER}) (${BOX})[ /,]+(${ANSWER}) (${BOX})`,
  "giu",
);

const everywhere = (sign: RegExp) => new RegExp(sign, "gu");

/** Writes each box as one of two signs, before its label. Paragraphs with no box stay as they are. */
export function settleBoxes(paragraphs: Paragraph[]): Paragraph[] {
  const texts = paragraphs.map(textOf);
  const isTyped = texts.some((text) => TYPED_EMPTY.test(text));
  const isForm = texts.some((text) => TICKED_SIGN.test(text));
  let waiting = "";
  return paragraphs.flatMap((paragraph, i) => {
    const text = waiting + withPlainSigns(texts[i]!, isForm, isTyped);
    waiting = "";
    if (!HAS_BOX.test(text)) return paragraph;
    if (paragraph.kind === "table") return { ...paragraph, runs: [{ text: settledTable(text) }] };
    // Editors set a box and its label in blocks of their own.
    if (ONLY_BOX.test(text.trim()) && paragraphs[i + 1]?.kind === "paragraph") waiting = text;
    return waiting ? [] : { ...paragraph, runs: [{ text: settledLine(text), size: paragraph.runs.at(-1)?.size }] };
  });
}

function withPlainSigns(text: string, isForm: boolean, isTyped: boolean): string {
  const typed = isTyped ? text.replace(everywhere(TYPED_EMPTY), EMPTY).replace(everywhere(TYPED_TICK), TICKED) : text;
  return isForm ? typed.replace(everywhere(TICKED_SIGN), TICKED).replace(everywhere(HOLLOW_SIGN), EMPTY) : typed;
}

function settledLine(line: string): string {
  const text = line
    .replace(new RegExp(`(${BOX})\ufe0f?`, "g"), " $1 ")
    .replace(/\s+/g, " ")
    .trim();
  const questions = [...text.matchAll(CHOICES)];
  if (questions.length === 0) return boxesFirst(text);
  const labels = [0, ...questions.map(({ 0: whole, index }) => index + whole.length)].map((from, i) =>
    text.slice(from, questions[i]?.index),
  );
  // Where the first pair has nothing before it, each label follows its pair.
  const [rest] = labels[0] === "" ? labels.splice(0, 1) : labels.splice(-1);
  const answers = questions.map(([, ...groups], i) => {
    const parts = groups.filter(Boolean);
    const words = parts.filter((part) => !HAS_BOX.test(part));
    const boxes = parts.filter((part) => HAS_BOX.test(part));
    return answered(
      labels[i]!,
      words.filter((_, k) => boxes[k] === TICKED),
    );
  });
  return `${answers.join("; ")} ${boxesFirst(rest!.trim())}`.trim();
}

/** A question with no answer, or with both, says nothing of the patient. */
function answered(label: string, chosen: string[]): string {
  const words = label.replace(/^[\s,;|]+/, "").replace(/(?<![\s:?.…_])[\s:?.…_]+$/, "");
  if (chosen.length !== 1) return `${EMPTY} ${words}`;
  // One letter is too little for the models to go by, and an answer would reach only the last of several diseases.
  if (chosen[0]!.length === 1 || /[,(]/.test(words)) return `${IS_NO.test(chosen[0]!) ? EMPTY : TICKED} ${words}`;
  return words ? `${words}: ${chosen[0]}` : chosen[0]!;
}

/** "History: asthma ☒ gout ☐" becomes "History: ☒ asthma ☐ gout". */
function boxesFirst(text: string): string {
  const parts = text.split(new RegExp(`(${BOX})`));
  if (parts.length === 1 || parts[0] === "" || /[\p{L}\d]/u.test(parts.at(-1)!)) return text;
  const lead = /^.*: (?=\S)/.exec(parts[0]!.slice(0, 200))?.[0] ?? "";
  parts[0] = parts[0]!.slice(lead.length);
  const labelled = parts.flatMap((part, i) =>
    i % 2 ? `${part} ${parts[i - 1]!.replace(/^[ ,;]+|[ :?]{1,3}$/g, "")}` : [],
  );
  return lead + labelled.join(" ");
}

/** Whether a cell is a mark that only its column's heading explains. */
const isMark = (cell: string) => ONLY_BOX.test(cell) || BARE_TICK.test(cell) || cell === "";

function settledTable(text: string): string {
  return text
    .split("\n")
    .map((line) => {
      const cells = line.split("\t");
      const isSplit = cells.some((cell) => ONLY_BOX.test(cell) || IS_ANSWER.test(cell.replace(HAS_BOX, "").trim()));
      return isSplit ? settledLine(cells.join(" ")) : cells.map(settledLine).join("\t");
    })
    .join("\n");
}

/** Under columns headed Yes and No, a box or a bare tick becomes the answer to its row: "Stroke: No". */
export function answeredRows(rows: string[][]): string[][] {
  let headings: string[] | undefined;
  return rows.flatMap((row, i) => {
    const asksBoth =
      row.some((cell) => IS_NO.test(cell)) && row.some((cell) => IS_ANSWER.test(cell) && !IS_NO.test(cell));
    const plain = (cell = "") => withPlainSigns(cell, true, true);
    const fits = (cells: string[], above: string[]) =>
      above.every((name, k) => !IS_ANSWER.test(name) || isMark(plain(cells[k])));
    if (asksBoth && rows[i + 1] && fits(rows[i + 1]!, row)) {
      headings = row;
      return [row.filter((cell) => !IS_ANSWER.test(cell))];
    }
    if (!headings || !fits(row, headings)) return [row];
    // A row may hold several questions side by side, each label before or after its marks.
    const questions: string[][] = [];
    for (const [k, name] of headings.entries()) {
      if (!IS_ANSWER.test(name)) continue;
      if (!IS_ANSWER.test(headings[k - 1] ?? "")) questions.push([]);
      if (!["", EMPTY].includes(plain(row[k]))) questions.at(-1)!.push(name);
    }
    const labels = row.filter((cell) => !isMark(plain(cell)));
    const named = labels.length > questions.length && /^\d+\.?$/.test(labels[0]!) ? labels.slice(1) : labels;
    return [named.map((label, k) => (questions[k] ? answered(label, questions[k]) : label))];
  });
}
