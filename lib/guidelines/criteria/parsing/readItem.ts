import { type Language, PACKS, perLanguage } from "../../../language/languages.ts";
import type { Concept, Group } from "../../../terminology/terminology.ts";
import { ALLERGY, PREGNANCY } from "../courses.ts";
import { allOf, type Criteria, type FactTest, negated, type Standing, testing, unanswerable } from "../criteria.ts";
import { boundsOf, daysIn, isExact, periodOf } from "./amounts.ts";
import { type Condition, type Piece, type PieceOf, plays, whole } from "./pieces.ts";
import { valueCriteria } from "./valueTests.ts";

export const MARKS = ["family", "allergy", "suspected", "planned", "stopped", "ever", "present"] as const;
export const TIMES = ["window", "duration", "earlier"] as const;
/** These say nothing that a test must keep. */
export const IDLE = ["article", "filler", "is", "with", "who", "if", "inCaseOf", "following"] as const;

export const wordsOf = ({ words }: Condition, pieces: Piece[]) =>
  words.slice(pieces[0]?.start, pieces.at(-1)?.end).trim();

export const patternsOf = perLanguage(({ criteria }) => ({
  lacking: new RegExp(`^(?:${criteria.lackingTerm})`),
  ended: new RegExp(`^(?:${criteria.endedTerm})`),
  never: new RegExp(`^(?:${criteria.never})`),
  unreal: new RegExp(`^${whole(criteria.unreal)}$`),
}));

const ALLERGENS: Group[] = ["allergy", "drug", "substance", "device"];
const TAKEN: Group[] = ["drug", "habit", "procedure"];
/** A participle may qualify a noun ("uncontrolled"), but another verb governs it ("refuse", "prevent"). */
const MODIFIER_TAGS = new Set(["participle", "ADJ", "NOUN", "PROPN", "ADV", "X", "NUM"]);

export const isFactTerm = (piece: Piece | undefined): piece is PieceOf<"term"> =>
  plays(piece, "term") && piece.concepts.some(({ domain, group }) => domain || group === "device");

/**
 * One entry of a list, as a fact or a value. `shared` is what its list says of every entry: "history of", "in the past
 * year". Words that are not understood become a test that stays unknown, so that none is dropped.
 */
export function readItem(condition: Condition, pieces: Piece[], shared: Piece[]): Criteria {
  const first = pieces.findIndex((piece) => !plays(piece, ...IDLE));
  const words = wordsOf(condition, pieces.slice(first));
  const said = pieces.filter((piece) => !plays(piece, ...IDLE));
  const hasAmount = said.some((piece) => plays(piece, "amount"));
  const hasValue = hasAmount || said.some((piece) => plays(piece, "result"));
  // "Haemoglobin falls by 2 g/dL" is no fall.
  const isMeasured =
    hasAmount && said.some((piece) => plays(piece, "term") && piece.concepts[0]!.group === "measurement");
  const criteria =
    (hasValue && valueCriteria(condition, words, said, shared)) ||
    (!isMeasured && factCriteria(condition, pieces, shared));
  if (criteria) return criteria;
  return unanswerable(words, !said.some(isFactTerm) ? "no known term" : hasAmount ? "amount" : "words around a term");
}

/** A fact's own words, and what follows a preposition, which narrows it in a way that no test can check: "pain at rest". */
function splitRest(pieces: Piece[], term: number): [own: Piece[], rest: Piece[]] {
  let cut = pieces.findIndex((piece, at) => at > term && plays(piece, "preposition", "to", "amount"));
  if (cut < 0) return [pieces, []];
  // In "within 5 days of surgery" the time is not counted from today.
  if (plays(pieces[cut - 1], ...TIMES)) cut--;
  return [pieces.slice(0, cut), pieces.slice(cut)];
}

const isSite = (piece: Piece) => plays(piece, "term") && piece.concepts.some(({ group }) => group === "anatomy");

/** The term that a phrase is about, and the words that say which kind. Undefined if any word does something else. */
function readPhrase(own: Piece[], term: number, language: Language) {
  const verb = own.findIndex((piece, at) => at > term && plays(piece, "is"));
  const isSaid = (piece: Piece, at: number) =>
    !plays(piece, ...IDLE, ...MARKS, ...TIMES, "absent") && !(plays(piece, "not") && at > term);
  const phrase = own.filter(isSaid);
  const predicate = verb < 0 ? [] : phrase.filter(({ start }) => start > own[verb]!.start);
  const noun = phrase.filter((piece) => !predicate.includes(piece) && !plays(piece, "grade"));
  const head = PACKS[language].syntax.adjectivesFollow ? own[term] : noun.at(-1);
  const modifiers = phrase.filter((piece) => piece !== head);
  const qualifies = (piece: Piece) => {
    if (patternsOf(language).unreal.test(piece.folded)) return false;
    if (!plays(piece, "word")) return plays(piece, "term", "result", "grade");
    return predicate.includes(piece) ? piece.tag === "ADJ" : MODIFIER_TAGS.has(piece.tag);
  };
  return isFactTerm(head) && modifiers.every(qualifies)
    ? { head, modifiers, hasPredicate: predicate.length > 0 }
    : undefined;
}

function factCriteria(condition: Condition, pieces: Piece[], shared: Piece[]): Criteria | undefined {
  const { language } = condition.language;
  const term = pieces.findIndex(isFactTerm);
  const [own, after] = splitRest(pieces, term);
  const phrase = term < 0 ? undefined : readPhrase(own, term, language);
  const marks = MARKS.filter((mark) => [...own, ...shared].some((piece) => plays(piece, mark)));
  const concept = phrase && senseOf(phrase.head, marks);
  if (!phrase || !concept) return undefined;

  const isPlaced =
    after.some(isSite) && after.every((piece) => isSite(piece) || plays(piece, "preposition", "article"));
  const [modifiers, rest] = isPlaced ? [[...phrase.modifiers, ...after.filter(isSite)], []] : [phrase.modifiers, after];
  const isDenied = own.some((piece) => plays(piece, "not")) !== own.some((piece) => plays(piece, "absent"));
  const time = [...own, ...shared].find((piece) => plays(piece, ...TIMES));
  if ((isDenied && modifiers.length > 0) || rest.some((piece) => plays(piece, "is"))) return undefined;
  // "If surgery is unsuitable" and "surgery for which…" do not say that there was any, nor "eGFR" what of it.
  if (concept.group !== "condition" && (phrase.hasPredicate || (rest.length > 0 && marks.length === 0)))
    return undefined;
  if (concept.group === "measurement" && (rest.length > 0 || (marks.length === 0 && !time))) return undefined;

  const domain =
    marks.includes("allergy") && ALLERGENS.includes(concept.group) ? "allergy" : (concept.domain ?? "procedure");
  const timing = time && concept.id !== PREGNANCY ? timingOf(time, marks.includes("ever")) : undefined;
  const { lacking, ended, never } = patternsOf(language);
  const { folded } = phrase.head;
  const isHabit = domain === "habit";
  const implied: typeof marks = ended.test(folded) ? ["stopped"] : never.test(folded) ? ["ever"] : [];
  const fact = testing({
    kind: "fact",
    words: wordsOf(condition, (isPlaced ? pieces : own).slice(own.findIndex((piece) => !plays(piece, ...IDLE)))),
    concept: { id: concept.id, name: concept.name },
    domain,
    standing: standingOf(
      isHabit && !own.some((piece) => plays(piece, ...MARKS)) ? [...implied, ...marks] : marks,
      domain,
      timing,
    ),
    ...(modifiers.length > 0 && { qualifiers: modifiers.map((piece) => wordsOf(condition, [piece])).join(" ") }),
    ...timing,
  });
  const unread = [...(time && !timing ? [time] : []), ...rest];
  const narrowed =
    unread.length > 0 ? allOf([fact, unanswerable(wordsOf(condition, unread), "words around a term")]) : fact;
  // A "non-smoker" lacks the habit, but "non-Hodgkin lymphoma" is a disease.
  const isLacking =
    lacking.test(folded) && !lacking.test(concept.name.toLowerCase()) && (isHabit || !/[ -]/.test(folded));
  return isDenied !== isLacking ? negated(narrowed) : narrowed;
}

function senseOf({ concepts, isSure, folded }: PieceOf<"term">, marks: string[]): Concept | undefined {
  const facts = concepts.filter(({ domain, group }) => domain || group === "device");
  const among = (groups: Group[]) => facts.find(({ group }) => groups.includes(group));
  if (marks.includes("allergy")) return among(ALLERGENS) ?? (isSure ? facts[0] : undefined);
  const concept = (marks.includes("present") && folded.length > 3 && among(TAKEN)) || facts[0]!;
  // An allergen that is only named may be eaten, and not reacted to.
  if (concept.group === "allergy" && !concept.parents.includes(ALLERGY) && concept.id !== ALLERGY) return undefined;
  return isSure || (concept.group !== "visit" && folded.length > 3) ? concept : undefined;
}

function timingOf(
  { role, amount }: PieceOf<(typeof TIMES)[number]>,
  isPast: boolean,
): Pick<FactTest, "within" | "before" | "lasting"> | undefined {
  if (role === "window" || (isPast && !amount.least)) return { within: periodOf(amount.most!) };
  if (role === "earlier") return { before: periodOf(amount.least!) };
  // What has gone on "for 3 days" may have gone on longer.
  const lasting = boundsOf(isExact(amount) ? { least: amount.least } : amount, daysIn);
  return (lasting.least ?? lasting.most!) >= 1 ? { lasting } : undefined;
}

function standingOf(
  marks: (typeof MARKS)[number][],
  domain: FactTest["domain"],
  timing: ReturnType<typeof timingOf>,
): Standing {
  const mark = marks.find((each) => each !== "allergy");
  if (domain === "allergy") return mark === "family" || mark === "suspected" ? mark : "present";
  if (mark && mark !== "present") return mark;
  if (timing?.within || timing?.before) return "ever";
  return mark ?? (domain === "procedure" || domain === "measurement" ? "ever" : "present");
}
