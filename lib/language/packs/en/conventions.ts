import type { TextConventions } from "../textConventions.ts";
import { wordSet } from "../wordLists.ts";

export const conventions: TextConventions = {
  specialTokens: String.raw`(?:dr|mr|mrs|prof|vs|approx|cf)\.|(?:bp|hr|rr|wt|wbc|hgb|hct|plt|inr|bun|temp)(?=\d)|t(?=\d{2,3}\.\d)|(?:[a-z]&[a-z]s?|u/[as]|[ao]/e|b/p|d/o|h/o|s/p|r/o|c/o|w/o|f/u|y/o|d/c|n/a|n/v|p/w|n['’]t|(?<=[a-z])['’](?:s|m|d|re|ve|ll))(?![\p{L}\d])`,
  clitic: "n['’]t",
  abbreviations:
    wordSet(`etc fig figs al st ms pt pts tab tabs cap caps inj hr hrs min wk wks mo mos yr yrs ref vol dept
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thurs fri sp spp incl resp temp neg pos
    mg mcg ml cc cm mm oz lb lbs hx dx tx sx fx rx abd ext bilat lt rt ant post sup inf lat esp occ appt wt ht`),
  danglingWords: wordSet(`, ( / & the an of and or nor but with without to for from by at in on than that which who his
    their any was were is are has had have been be will denies denied`),
  headings: {
    complaint: `chief complaint, chief complaints, cc, reason for visit, reason for admission, reason for referral,
      reason for consultation, presenting complaint, indication, indications, pc, reason for consult, reason for exam,
      indication for procedure, indications for procedure, indication for surgery, indications for surgery,
      indications for operation, indication for operation, complaint`,
    "present-illness": `history of present illness, history of the present illness, history of presenting complaint,
      present illness, hpi, hpc, subjective, interval history, history, clinical history, case presentation, case report,
      hx, interim history, history of present complaint, history and physical, identifying data`,
    "past-history": `past medical history, medical history, past history, pmh, pmhx, past surgical history, psh, pshx,
      surgical history, past medical and surgical history, problem list, active problems, comorbidities, background,
      psychiatric history, past psychiatric history, obstetric history, oncologic history, immunizations, birth history,
      past surgery, surgeries, illnesses, immunization history, risk factors, coronary risk factors, gynecologic history,
      past medical surgical history, pmhx and fh, ob history, injuries, hospitalizations`,
    "family-history":
      "family history, family medical history, family hx, fam hx, fh, fhx, fmh, fmhx, family psychiatric history",
    "social-history": `social history, social hx, sh, shx, social, habits, family and social history, social and family history, shx fhx,
      fhx shx, personal history, personal and social history, substance abuse history, work history, legal history`,
    medications: `medications, medication, current medications, meds, current meds, home medications, home meds,
      medications on admission, admission medications, discharge medications, medication list, drug history, dh, dhx,
      medications at home`,
    allergies:
      "allergies, drug allergies, allergy, allergies and intolerances, allergies to medications, medication allergies, adverse reactions",
    "review-of-systems": "review of systems, ros, systems review, review of symptoms",
    examination: `physical exam, physical examination, exam, examination, on examination, o e, objective, vitals,
      vital signs, vitals reviewed, mental status exam, mental status examination, pe, ex, gen exam`,
    results: `results, labs, laboratory, laboratory data, laboratory results, lab results, pertinent results, imaging,
      investigations, studies, findings, pathology, diagnostic studies, data, lab, lab data, laboratory studies, radiology,
      radiographs, x rays, radiologic data, diagnostic data, interpretation, immunohistochemistry, gross description,
      microscopic description, laboratory values, laboratory findings`,
    procedure: `procedure, procedures, operation, operations, description of procedure, procedure performed, technique,
      operative note, anesthesia, description, procedure note, delivery note, name of operation, title of operation`,
    course:
      "hospital course, brief hospital course, clinical course, course, ed course, emergency department course, course in the ed, course in the hospital",
    assessment: `assessment, impression, diagnosis, diagnoses, discharge diagnosis, discharge diagnoses, final diagnosis,
      admission diagnosis, conclusion, conclusions, summary, assessment and plan, assessment plan, a p, impression and plan,
      impression plan, imp, ddx, dx, differential diagnosis, formulation, discussion, medical decision making,
      problems diagnoses, problems`,
    plan: `plan, plans, treatment plan, plan of care, recommendation, recommendations, instructions, discharge instructions,
      patient instructions, follow up, followup, follow up instructions, disposition, next steps, to do, orders,
      return precautions, discharge plan, pln, rx, management`,
  },
  headingQualifiers:
    wordSet(`the of in s detail details brief current previous prior past pertinent relevant significant other
    preoperative postoperative preop postop preprocedure postprocedure operative intraoperative gross major clinical final
    admitting admission discharge principal primary secondary diagnostic initial performed prescribed known general
    neurologic neurological`),
};
