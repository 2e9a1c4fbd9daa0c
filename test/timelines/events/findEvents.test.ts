import { describe, expect, test } from "vitest";
import { shippedNoteModels } from "../../../lib/pipeline/registry/loadModel.ts";
import { withOwnTerms } from "../../../lib/terminology/ownTerms.ts";
import { analyseNote } from "../../../lib/timelines/analyseNote.ts";
import { happened } from "../../../lib/timelines/assertions/happened.ts";
import { findEvents } from "../../../lib/timelines/events/findEvents.ts";
import { extractTimeline } from "../../../lib/timelines/extractTimeline.ts";
import { unmark } from "./unmark.ts";

const models = { en: shippedNoteModels("en"), fr: shippedNoteModels("fr") };
const analysedOf = (text, language) => analyseNote({ text, language }, models[language], { features: "wide" });
const eventsOf = (text, language, given) =>
  findEvents(analysedOf(text, language), models[language].notes.events, given);

// Each word in brackets must be found, as negated (-), hedged (?), hypothetical (^), someone else's (@) or none of these.
const KINDS = {
  "negated lists": [
    ["en", "No [fever-], [chills-] or weight [loss-], but he does have a [cough]."],
    ["en", "Denies [nausea-], [diarrhea-] and [dizziness-] but endorses [fatigue]."],
    ["en", "The [MRI] was negative for [stroke-] or [hemorrhage-]."],
    ["en", "No [rash-], mild [edema]."],
    ["en", "No [wheezing-] after [exercise]."],
    ["en", "There is no evidence of [pneumonia-] or pleural [effusion-]."],
    ["en", "DENIES CHEST [PAIN-] OR [PALPITATIONS-]. HE HAS [GOUT]."],
    ["en", "She denies any [cough-], [wheezing-] or\nchest [pain-]."],
    ["en", "Denies:\n- [fever-]\n- night [sweats-]\n\nReports:\n- [cough]"],
    ["fr", "Sans [fièvre-], [frissons-] ni [sueurs-]. Pas de [toux-], [dyspnée] d'effort."],
    ["fr", "Pas de [nausées-], de [diarrhée-] ou de [vertiges-]."],
    ["fr", "Absence de signe de [récidive-]. Aucune [douleur-]."],
    ["fr", "PAS DE [FIEVRE-] NI DE [CEPHALEES-]."],
  ],
  "negated verbs": [
    ["en", "He has never had a [seizure-]. She doesn't have [asthma-]."],
    ["en", "[Sepsis-] was ruled out. The [biopsy-] was not done."],
    ["en", "The [pain] has not resolved. [Ibuprofen] did not relieve the [headache]."],
    ["en", "He cannot walk because of [pain]. She does not complain of [nausea-]."],
    ["en", "Neither the [CT] nor the [MRI] showed a [tumor-]."],
    ["fr", "Le [bilan] n'a pas retrouvé de [métastase-]. La [douleur] n'a pas cédé sous [morphine]."],
    ["en", "No change in her [tremor]. Not only [nausea] but also [vomiting]."],
    ["fr", "Elle n'a pas de [diabète-] mais une [hypertension]. Il n'a qu'une [toux]."],
    ["fr", "Le [scanner] ne montre pas d'[hémorragie-]. L'[embolie-] a été éliminée."],
  ],
  forms: [
    ["en", "[Vomiting-]: no\n[Cough]: yes\n[Rash-]: not present\n[Bleeding-] - none"],
    ["en", "[Fever-]: negative. Urine [culture]: negative."],
    ["en", "Lungs: no [wheezes-]. Allergies: none. [Asthma]: stable."],
    ["en", "[Diabetes-]    No\n[Asthma]    Yes\n[Stroke-] no"],
    ["en", "Chest [pain-]? No. [Dyspnea]? Yes."],
    ["en", "☑ [fever] ☐ [cough-]"],
    ["fr", "[Fièvre-] : non. [Toux] : oui. [Douleur-] thoracique : absente."],
  ],
  signs: [
    ["en", "ROS: +[cough], -[fever-], -[rash-]."],
    ["en", "Problems:\n-[asthma]\n-[anemia]"],
    ["en", "[Angina-]: ☐ Yes ☒ No\n[Gout]: ☒ Yes ☐ No\n☐ Chest [pain-]"],
    ["fr", "Ø [vertiges-], Ø [nausées-]. [Tabac-] 0."],
  ],
  "what was called off or not found": [
    ["en", "He was ruled out for [endocarditis-]. The [angiogram-] was postponed. She missed her [MRI-]."],
    ["en", "[Pneumonia-] is not seen."],
    ["en", "Denies [cough-], [gout-], [asthma-], [ulcers-], a positive skin [test-], [anemia-], and [cancer-]."],
    ["en", "The scan shows no evidence of\n\nPage 2 of 3\n\npleural [effusion-]."],
    ["fr", "La [radiographie] exclut une [fracture-]. La [biopsie-] a été reportée."],
  ],
  "words that name a lack": [
    ["en", "She is [afebrile-] and [nontender-]. [Pain-] free. CT shows pelvic free [fluid]."],
    ["fr", "[Apyrétique-]. [Eupnéique-]. Abdomen [indolore-]. [Anictérique-]."],
  ],
  "warning signs": [
    ["en", "Contact your surgeon about [redness^], [vomiting^] or [fever^]."],
    ["en", "He contacted the office about [vomiting] and [fever]."],
    ["fr", "Recontacter le service devant une [fièvre^] ou un [ictère^]."],
  ],
  hedges: [
    ["en", "Possible [pneumonia?]. [Appendicitis?] is unlikely. [Sepsis?] cannot be excluded."],
    ["en", "[CT] to rule out [embolism?]."],
    ["en", "I suspect his [cough] is caused by [reflux?]."],
    ["en", "[Cellulitis?] vs [gout?]."],
    ["fr", "Suspicion d'[embolie?] pulmonaire. Une [pneumopathie?] est possible."],
  ],
  conditions: [
    ["en", "Come back if you have a [rash^] or [vomiting^]."],
    ["en", "Should he develop [jaundice^], we will order an [ultrasound^]."],
    ["en", "She has [diabetes] and will need [insulin^] if her glucose rises."],
    ["en", "If her [pain] persists, we will get an [MRI^]."],
    ["en", "We discussed the risk of [stroke^] and [bleeding^]."],
    ["en", "Seek care for any of these:\n- chest [pain^]\n- [fainting^]"],
    ["en", "[Dialysis^] may be needed. She could feel a [lump]. Vaccinated against [influenza^]."],
    ["fr", "Une [chimiothérapie^] pourra être discutée."],
    ["fr", "Reconsulter en cas de [fièvre^] ou de [douleur^]."],
  ],
  relatives: [
    ["en", "His father had a [stroke@]. He has [hypertension]."],
    ["en", "Her sister has [lupus@] and she has [migraines]."],
    ["en", "Colon [cancer@] in her aunt. Family history of [melanoma@]."],
    ["en", "His wife reports that he had a [seizure]. Brought in by her son after a [fall]."],
    ["en", "His mother, who has [diabetes@], brought him in for a [seizure]."],
    ["en", "FAMILY HISTORY\n[Diabetes@].\n\nASSESSMENT\n[Anemia]."],
    ["en", "Family history: [glaucoma@]. She has [asthma]."],
    ["fr", "Son père a eu un [infarctus@]. Il a un [diabète]. Sa fille signale une [chute]."],
    ["fr", "[Cancer@] du sein chez la mère."],
    ["en", "[Lupus@] (sister), [stroke@] (PGF)."],
    ["en", "His uncle had [cirrhosis@]. He died of a [hemorrhage@]."],
    ["en", "Her father has [COPD@] and he takes [prednisone@]. She has [asthma]."],
  ],
  "terse notes": [
    ["en", "[Mammogram] next year. [Cholecystectomy] 3/4/99. [Warfarin] stopped."],
    ["en", "PMH: [GERD], [hypothyroidism], [osteoporosis]"],
    ["fr", "[Hystérectomie] le 02/03/2015. [AVC] il y a un an. [IRM] demain."],
  ],
};

describe.each(Object.entries(KINDS))("%s", (_, cases) => {
  test.each(cases)("%s: %j", (language, marked) => {
    const { text, labels } = unmark(marked);
    const found = eventsOf(text, language).filter(({ start }) =>
      labels.mentions.some((label) => label.start === start),
    );
    expect(found).toMatchObject(labels.mentions);
  });
});

test.each([
  ["en", "Her aunt had lung cancer.", "lung cancer"],
  ["en", "He has had low back pain since May.", "low back pain"],
  ["en", "No further chest pain today.", "chest pain"],
  ["en", "She reports shortness of breath at night.", "shortness of breath"],
  ["en", "History of type 2 diabetes.", "type 2 diabetes"],
  ["en", "Possible Crohn's disease.", "Crohn's disease"],
  ["en", "Biopsy showed ductal carcinoma in situ.", "ductal carcinoma in situ"],
  ["en", "He has non-insulin dependent diabetes.", "non-insulin dependent diabetes"],
  ["en", "She came with altered mental status.", "altered mental status"],
  ["en", "Carcinoma of the right lung status post lobectomy.", "Carcinoma of the right lung"],
  ["fr", "Elle a eu un cancer du sein en 2010.", "cancer du sein"],
  ["fr", "Pas de douleur thoracique depuis hier.", "douleur thoracique"],
])("%s: the phrase in %j is %j", (language, text, phrase) => {
  expect(eventsOf(text, language).map(({ phrase }) => text.slice(phrase.start, phrase.end))).toContain(phrase);
});

test.each([
  ["en", "She takes Coumadin.", "Coumadin", "drug", "Warfarin"],
  ["en", "Allergies: Coumadin.", "Coumadin", "allergy", "Warfarin"],
  ["en", "He has hepatitis.", "hepatitis", "condition", "Hepatitis"],
  ["en", "Hgb 9.1.", "Hgb", "measurement", expect.stringMatching(/hemoglobin/i)],
  ["en", "The scan showed a mass.", "showed", undefined, undefined],
  ["fr", "Elle prend du Kardégic.", "Kardégic", "drug", "Aspirin"],
])("%s: in %j, %j has its domain and concept", (language, text, word, domain, name) => {
  const event = eventsOf(text, language).find(({ start }) => start === text.indexOf(word));
  expect([event.domain, event.concept?.name]).toEqual([domain, name]);
});

test.each([
  ["A 9-year-old girl was admitted. We resumed captopril therapy.", "Captopril"],
  ["The prednisolone dose was tapered.", "Prednisolone"],
  ["A 60-year-old man was initially treated with ampicillin/sulbactam (9 g/day).", /ampicillin/i],
  ["She received dexamethasone 40mg/day for 4 days.", "Dexamethasone"],
])("the drug in %j is a fact", (text, name) => {
  const drugs = eventsOf(text, "en").filter(({ domain }) => domain === "drug");
  expect(drugs[0]?.concept?.name).toMatch(name);
});

test("a label's name gives its concept, and its domain is kept", () => {
  const given = [{ kind: "event", start: 4, end: 9, domain: "drug", name: "warfarin" }];
  expect(eventsOf("Her pills ran out.", "en", given)).toMatchObject([
    { domain: "drug", concept: { name: "Warfarin" } },
  ]);
});

test("an institution's own term is always an event, of its domain", () => {
  const own = { term: "blue drip", conceptId: "OWN:1", name: "Blue drip", domain: "drug" };
  const terminology = withOwnTerms(models.en.terminology, [own]);
  const note = analyseNote(
    { text: "We talked of the blue drip.", language: "en" },
    { ...models.en, terminology },
    { features: "wide" },
  );
  expect(findEvents(note, models.en.notes.events).at(-1)).toMatchObject({
    phrase: { start: 17, end: 26 },
    domain: "drug",
    concept: { id: "OWN:1" },
  });
});

test.each([
  ["The test was negative for pneumonia.", "negative for"],
  ["He is allergic to codeine.", "allergic to"],
  ["Her mother had a stroke.", "mother"],
  ["Return if you have a fever.", "if"],
  ["We will start metformin.", expect.stringMatching(/^will/)],
  ["She has asthma.", undefined],
])("the cue in %j is %j", (text, words) => {
  const { cue } = extractTimeline({ text, language: "en" }, models.en).mentions.at(-1);
  expect(cue && text.slice(cue.start, cue.end)).toEqual(words);
});

test("a reporting word takes no other into its phrase, even when it is tagged as a noun", () => {
  const analysed = analysedOf("Skin: Denies nail changes.", "en");
  const denies = Object.assign(analysed.tokens[2], { tag: "NOUN" });
  const [event] = findEvents(analysed, models.en.notes.events, [
    { kind: "event", start: denies.start, end: denies.end },
  ]);
  expect(analysed.text.slice(event.phrase.start, event.phrase.end)).toBe("Denies");
});

test("names, symbols and headings are not events", () => {
  expect(eventsOf("PHYSICAL EXAM\n🙂🙂 Ms. Okafor, Dr. Lund. 12/03 • ---", "en")).toEqual([]);
});

test("given events keep their order and properties, and get those they lack", () => {
  const given = [
    { kind: "event", start: 12, end: 16, polarity: "POS" },
    { kind: "event", start: 3, end: 8 },
  ];
  expect(eventsOf("No fever or rash.", "en", given)).toMatchObject([given[0], { ...given[1], polarity: "NEG" }]);
  expect(eventsOf("         ", "en", [given[1]])).toMatchObject([{ ...given[1], polarity: "POS" }]);
});

test("only an actual, affirmed event of the patient that is not ahead has happened", () => {
  const event = { polarity: "POS", modality: "ACTUAL", subject: "PATIENT", docTimeRel: "BEFORE" };
  const changes = [
    {},
    { polarity: "NEG" },
    { modality: "HEDGED" },
    { subject: "OTHER" },
    { docTimeRel: "AFTER" },
    { domain: "allergy" },
  ];
  expect(changes.map((change) => happened({ ...event, ...change }))).toEqual([true, false, false, false, false, false]);
});
