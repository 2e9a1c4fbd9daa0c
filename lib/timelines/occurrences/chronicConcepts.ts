import { ancestorsOf, type Terminology } from "../../terminology/terminology.ts";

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

const remembered = new WeakMap<Terminology, Map<string, boolean>>();

export function isChronic(terminology: Terminology, id: string): boolean {
  if (!remembered.has(terminology)) remembered.set(terminology, new Map());
  const known = remembered.get(terminology)!;
  if (!known.has(id))
    known.set(id, CHRONIC.has(id) || ancestorsOf(terminology, id).some((each) => CHRONIC.has(each.id)));
  return known.get(id)!;
}
