import { ancestorsOf, sensesOf, type Terminology } from "../../terminology/terminology.ts";
import { stemsOf } from "../../terminology/termKey.ts";
import type { EventMention } from "../timeline.ts";

/** Diseases that last, with all their kinds. Seen at two visits a year apart, each is one fact, where a fever is two. */
const CHRONIC = new Set(
  Object.values({
    neoplasms: "D009369",
    diabetes: "D003920",
    hypertension: "D006973",
    heartFailure: "D006333",
    coronaryDisease: "D003327",
    atrialFibrillation: "D001281",
    valveDiseases: "D006349",
    cardiomyopathies: "D009202",
    arteriosclerosis: "D001161",
    dyslipidemias: "D050171",
    obesity: "D009765",
    hypothyroidism: "D007037",
    copd: "D029424",
    asthma: "D001249",
    sleepApnea: "D012891",
    chronicKidneyDisease: "D051436",
    cirrhosis: "D008103",
    reflux: "D005764",
    inflammatoryBowelDiseases: "D015212",
    hivInfection: "D015658",
    autoimmuneDiseases: "D001327",
    osteoarthritis: "D010003",
    osteoporosis: "D010024",
    psoriasis: "D011565",
    glaucoma: "D005901",
    dementia: "D003704",
    parkinsonDisease: "D010300",
    epilepsy: "D004827",
    schizophrenia: "D012559",
    bipolarDisorder: "D001714",
    congenitalAbnormalities: "D000013",
    inheritedDiseases: "D030342",
    chronicDisease: "D002908",
  }).map((code) => `MESH:${code}`),
);

const remembered = new WeakMap<Terminology, Map<string, { chronic: boolean; sites: Set<string> }>>();

export function isChronic(terminology: Terminology, id: string): boolean {
  return CHRONIC.has(id) || ancestorsOf(terminology, id).some((above) => CHRONIC.has(above.id));
}

/** What merging needs to know of a mention's concept: whether it lasts, and the site that it leaves unsaid. */
export function conceptTraits(
  terminology: Terminology,
  { domain, concept }: Pick<EventMention, "domain" | "concept">,
  phrase: string,
) {
  if (!concept || (domain !== "condition" && domain !== "procedure")) return { chronic: false, site: null };
  if (!remembered.has(terminology)) remembered.set(terminology, new Map());
  const known = remembered.get(terminology)!;
  if (!known.has(concept.id)) {
    const chronic = isChronic(terminology, concept.id);
    const stems = terminology.termsOf(concept.id).flatMap(({ key }) => key.split(" "));
    known.set(concept.id, { chronic, sites: sitesAmong(terminology, stems) });
  }
  const { chronic, sites } = known.get(concept.id)!;
  const unsaid = [...sitesAmong(terminology, stemsOf(phrase))].filter((site) => !sites.has(site));
  return { chronic: chronic && domain === "condition", site: unsaid.sort().join(" ") || null };
}

function sitesAmong(terminology: Terminology, stems: string[]): Set<string> {
  const isSite = (id: string) => terminology.concept(id)?.group === "anatomy";
  return new Set(
    [...new Set(stems)].flatMap(
      (stem) =>
        sensesOf(terminology, stem).find((sense) => !sense.isAbbreviation && isSite(sense.conceptId))?.conceptId ?? [],
    ),
  );
}
