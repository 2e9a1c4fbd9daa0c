/** What a sentence may be to a guideline, before any weights are asked. */
import { PACKS } from "../../../language/languages.ts";
import { isAdvising, isInjunctive } from "../../outline/force.ts";
import { isGradeNote } from "../../outline/gradeNotes.ts";
import { itemsOf, leadOf, leadsIn, type Outline, type Part, type Statement } from "../../outline/outline.ts";
import { wordingOf } from "../../outline/wording.ts";
import { holds, is, TRIGGERS } from "../../outline/words.ts";
import { announcementOf, awaitsActions, promiseOf } from "../leadIns.ts";

export const ROLES = ["none", "advice", "conditions"] as const;
export type Role = (typeof ROLES)[number];

const asks = ({ words }: Statement) => words.at(-1)!.lower === "?";

/** False for what is never advice or a condition, however it is worded. */
export function isAnalysed({ text, language }: Outline, statement: Statement): boolean {
  const { block, isTitle, matter, opener } = statement.part;
  if (block.kind === "table" || (isTitle && !isInjunctive(statement.force))) return false;
  // A graded box is advice wherever a page's layout has put it, but the graded rows of a legend are not.
  if (matter === "apparatus" && (block.label === undefined || block.page === undefined)) return false;
  if (asks(statement) && block.kind !== "heading" && !opener) return false;
  const wording = wordingOf(text, statement);
  const { notice, abstention } = PACKS[language].guidelines;
  if (abstention.test(wording) && !mayAdviseAnyway(statement)) return false;
  return !notice.test(wording) && !isGradeNote(wording, language);
}

/** "The evidence is insufficient, but a trial is reasonable." */
const mayAdviseAnyway = ({ words, forces, force }: Statement) =>
  force === "must" ||
  forces[0] === "imperative" ||
  holds(words.slice(1), "contrast", "sequence") ||
  holds(words, "concession", "reason", "if", "when") ||
  forces.slice(words.findIndex(({ lower }) => /^[,;]$/.test(lower))).some(isInjunctive);

const opensWithTrigger = ({ statements }: Part) => is(statements[0]?.words[0], ...TRIGGERS, "for");
const announces = (lead: Statement) => announcementOf(lead) !== undefined && lead.forces.some(isInjunctive);
const givesOrder = ({ force, words }: Statement) =>
  force === "must" || force === "recommend" || (force === "imperative" && holds(words, "action"));

export function possibleRoles(statement: Statement): readonly Role[] {
  const { part } = statement;
  if (announces(statement)) return ["advice"];
  if (asks(statement) || (awaitsActions(statement) && !opensWithTrigger(itemsOf(statement)[0]!)))
    return ["none", "conditions"];
  const isFirst = statement === part.statements[0];
  const lead = isFirst ? leadOf(part) : undefined;
  const asItem = lead && leadsIn(lead) ? rolesOfItem(statement, lead) : undefined;
  if (asItem) return asItem;
  // A row that has a grade is advice even with no verb.
  const isGradedRow = isFirst && part.block.kind === "item" && part.block.label && !part.opener?.block.label;
  if (isGradedRow && part.matter !== "background" && !leadsIn(statement)) return ["advice"];
  return part.matter === "background" &&
    !lead &&
    !isAdvising(statement) &&
    !leadsIn(statement) &&
    part.block.kind !== "heading"
    ? ["none"]
    : ROLES;
}

/** Advice must not lose the list that completes it, nor take a list of details for its conditions. */
function rolesOfItem(item: Statement, lead: Statement): readonly Role[] | undefined {
  if (announces(lead) && !givesOrder(item)) return ["conditions"];
  // "…to people with gout who:"
  if (is(lead.words[lead.coreEnd - 1], "relative") && isAdvising(lead) && !givesOrder(item)) return ["conditions"];
  if (lead.part.isListResumed && !isAdvising(lead) && !isInjunctive(item.force)) return ["conditions"];
  if (leadsIn(item) || opensWithTrigger(item.part)) return undefined;
  if (awaitsActions(lead)) return ["advice"];
  const last = lead.words[lead.coreEnd - 1];
  // In "Explain to the person that:" the items are what is said.
  if (
    is(lead.words[lead.coreEnd], "that") &&
    lead.force === "imperative" &&
    !holds(lead.words.slice(-3), "plural", ...TRIGGERS)
  )
    return ["none", "advice"];
  // "…an assessment of the following:"
  const tail = lead.words.slice(Math.max(0, lead.coreEnd - 4), lead.coreEnd);
  const listsObjects = is(last, "following") && is(tail[1], "of") && is(tail[0], "topic", "action");
  if (listsObjects && !holds(lead.words, "if", "when", "relative")) return ["none", "advice"];
  const listsDetails =
    listsObjects || is(lead.words[lead.coreEnd], "that") || is(last, "especially") || last?.form === "gerund";
  return listsDetails && promiseOf(lead) !== "conditions" ? ["none", "advice"] : undefined;
}
