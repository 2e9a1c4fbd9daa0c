import { PACKS, perLanguage } from "../../../language/languages.ts";
import type { Concept, Group } from "../../../terminology/terminology.ts";
import { ALLERGY, PREGNANCY } from "../courses.ts";
import { allOf, type Criteria, type FactTest, negated, type Standing, testing, unanswerable } from "../criteria.ts";
import { boundsOf, daysIn, isExact, periodOf } from "./amounts.ts";
import { type CriteriaModels, type Piece, type PieceOf, plays, whole } from "./pieces.ts";
import { valueCriteria } from "./valueTests.ts";

export interface Condition extends CriteriaModels {
  words: string;
}

export const MARKS = ["family", "allergy", "suspected", "planned", "stopped", "ever", "present"] as const;
export const TIMES = ["window", "duration", "earlier"] as const;
/** These say nothing that a test must keep. */
export const IDLE = ["article", "filler", "is", "with", "who", "if", "inCaseOf", "following"] as const;

export const wordsOf = ({ words }: Condition, pieces: Piece[]) =>
  words.slice(pieces[0]?.start, pieces.at(-1)?.end).trim();

const patternsOf = perLanguage(({ criteria }) => ({
  lacking: new RegExp(`^(?:${criteria.lackingTerm})`),
  ended: new RegExp(`^(?:${criteria.endedTerm})`),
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
  const criteria =
    said.some((piece) => plays(piece, "amount", "result")) && valueCriteria(condition, words, said, shared);
  return (
    criteria ||
    factCriteria(condition, words, pieces, shared) ||
    unanswerable(
      words,
      !said.some(isFactTerm)
        ? "no known term"
        : said.some((piece) => plays(piece, "amount"))
          ? "amount"
          : "words around a term",
    )
  );
}

function factCriteria(condition: Condition, words: string, pieces: Piece[], shared: Piece[]): Criteria | undefined {
  const { language } = condition.language;
  const { lacking, ended, unreal } = patternsOf(language);
  const isAside = (piece: Piece) => plays(piece, ...IDLE, ...MARKS, ...TIMES, "absent");
  const firstTerm = pieces.findIndex(isFactTerm);
  if (firstTerm < 0) return undefined;
  // What follows a preposition narrows the fact in some way that no test can check: "pain at rest".
  let cut = pieces.findIndex((piece, at) => at > firstTerm && plays(piece, "preposition", "to", "amount"));
  if (cut < 0) cut = pieces.length;
  // In "within 5 days of surgery" the time is not counted from today.
  else if (plays(pieces[cut - 1], ...TIMES)) cut--;
  const [own, rest] = [pieces.slice(0, cut), pieces.slice(cut)];

  const isPredicate = (piece: Piece) => own.slice(firstTerm, own.indexOf(piece)).some((each) => plays(each, "is"));
  const phrase = own.filter((piece) => !isAside(piece) && !(plays(piece, "not") && own.indexOf(piece) > firstTerm));
  const noun = phrase.filter((piece) => !isPredicate(piece));
  const head = PACKS[language].syntax.adjectivesFollow ? own[firstTerm] : noun.at(-1);
  const modifiers = phrase.filter((piece) => piece !== head);
  const isModifier = (piece: Piece) =>
    !unreal.test(piece.folded) &&
    (plays(piece, "word")
      ? isPredicate(piece)
        ? piece.tag === "ADJ"
        : MODIFIER_TAGS.has(piece.tag)
      : plays(piece, "term", "result"));
  if (!isFactTerm(head) || !modifiers.every(isModifier)) return undefined;

  const marks = MARKS.filter((mark) => [...own, ...shared].some((piece) => plays(piece, mark)));
  const concept = senseOf(head, marks);
  const isDenied = own.some((piece) => plays(piece, "not")) !== own.some((piece) => plays(piece, "absent"));
  if (!concept || (isDenied && modifiers.length > 0)) return undefined;
  // "If surgery is unsuitable" and "surgery for which…" do not say that there was any.
  if (concept.group !== "condition" && modifiers.some(isPredicate)) return undefined;

  if (concept.group === "measurement" && rest.length > 0) return undefined;

  const isAllergy = marks.includes("allergy") && ALLERGENS.includes(concept.group);
  const domain = isAllergy ? "allergy" : (concept.domain ?? "procedure");
  const isHabit = domain === "habit";
  const time = [...own, ...shared].find((piece) => plays(piece, ...TIMES));
  const timing = time && concept.id !== PREGNANCY ? timingOf(time) : undefined;
  const fact = testing({
    kind: "fact",
    words: rest.length > 0 ? wordsOf(condition, own.slice(own.findIndex((piece) => !plays(piece, ...IDLE)))) : words,
    concept: { id: concept.id, name: concept.name },
    domain,
    standing: isHabit && ended.test(head.folded) ? "stopped" : standingOf(marks, domain, timing),
    ...(modifiers.length > 0 && { qualifiers: modifiers.map((piece) => wordsOf(condition, [piece])).join(" ") }),
    ...timing,
  });
  const unread = [...(time && !timing ? [time] : []), ...rest];
  const narrowed = allOf([
    fact,
    ...(unread.length > 0 ? [unanswerable(wordsOf(condition, unread), "words around a term")] : []),
  ]);
  const isLacking =
    lacking.test(head.folded) && !lacking.test(concept.name.toLowerCase()) && (isHabit || !/[ -]/.test(head.folded));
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

function timingOf({
  role,
  amount,
}: PieceOf<(typeof TIMES)[number]>): Pick<FactTest, "within" | "before" | "lasting"> | undefined {
  if (role === "window") return { within: periodOf(amount.most!) };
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
