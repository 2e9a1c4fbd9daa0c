import { ancestorsOf, type Concept, isA, type Terminology } from "../../terminology/terminology.ts";
import { isChronic } from "../../timelines/occurrences/conceptTraits.ts";
import type { FactTest } from "./criteria.ts";

export const PREGNANCY = "MESH:D011247";
export const ALLERGY = "MESH:D006967";
const DRUG_ALLERGY = "MESH:D004342";

/** For how many days a note's word on these, and on their kinds, says anything about today. The first that fits counts. */
const LAPSES = Object.entries({
  [PREGNANCY]: 280,
  "MESH:D011248": 280, // complications of pregnancy
  "MESH:D001942": 365, // breastfeeding
  "MESH:D012816": 90, // signs and symptoms
  "MESH:D007239": 90, // infections
  "MESH:D014947": 90, // injuries
  "MESH:D006470": 90, // bleeding
  "MESH:D014883": 90, // imbalances of water and electrolytes
  "MESH:D009503": 90, // neutropenia
  "MESH:D058186": 90, // acute kidney injury
  "MESH:D000900": 90, // antibiotics
});
const VISIT_LAPSE = 30;

/** Undefined for what is taken to last until a note says otherwise. */
export function lapseOf(terminology: Terminology, { concept: { id }, domain }: FactTest): number | undefined {
  if (domain === "visit") return VISIT_LAPSE;
  if (domain === "allergy" || isChronic(terminology, id)) return undefined;
  return LAPSES.find(([broader]) => isA(terminology, id, broader))?.[1];
}

const FEMALE_ONLY = [PREGNANCY, "MESH:D011248", "MESH:D001942", "MESH:D008593", "MESH:D017698", "MESH:D017697"];

/** MeSH files prematurity, and diseases of the fetus and the newborn, under pregnancy too. */
const OF_THE_CHILD = ["MESH:D047928", "MESH:D005315", "MESH:D007232"];

/** Pregnancy, breastfeeding and the menopause are ruled out by the patient's sex. */
export function sexNeededFor(terminology: Terminology, { concept, standing }: FactTest): "female" | undefined {
  const isAmong = (ids: string[]) => ids.some((id) => isA(terminology, concept.id, id));
  return standing !== "family" && isAmong(FEMALE_ONLY) && !isAmong(OF_THE_CHILD) ? "female" : undefined;
}

/** "No symptoms" and "no disease" are never meant of all that lies under them. "No cancer" is. */
const MOST_KINDS_DENIED = 250;
const DENIED_WHOLE = new Set(["MESH:D009369", "MESH:D007239", "MESH:D013514"]);

/** The broader concepts whose denial denies this one too. */
export function deniersOf(terminology: Terminology, { concept: { id }, domain }: FactTest): string[] {
  const isMeantWhole = (broader: Concept) =>
    broader.descendants <= MOST_KINDS_DENIED || broader.isDrugClass || DENIED_WHOLE.has(broader.id);
  const broader = ancestorsOf(terminology, id).flatMap((each) => (isMeantWhole(each) ? each.id : []));
  if (domain !== "allergy") return broader;
  const general = terminology.concept(id)?.group === "drug" ? [DRUG_ALLERGY, ALLERGY] : [ALLERGY];
  return [...new Set([...broader, ...general])].filter((each) => each !== id);
}
