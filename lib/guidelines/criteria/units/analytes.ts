import type { Scale } from "../../../language/packs/criteriaWords.ts";

export interface Analyte {
  /** The units that notes leave unwritten. Where their ranges overlap, a bare number has several readings. */
  scales: Scale[];
  /** Grams in a mole, and charges on an ion. */
  molarMass?: number;
  valence?: number;
  /** Conversions that hold for it alone: a value in this unit, times a factor, plus an offset, is in its first scale. */
  own?: Record<string, [factor: number, offset: number]>;
  /** Other concepts whose results are results of this one. */
  alsoFrom?: string[];
}

export const BLOOD_PRESSURE = "MESH:D001794";
export const SYSTOLIC = "CS:systolic-blood-pressure";
export const DIASTOLIC = "CS:diastolic-blood-pressure";
const TEMPERATURE = "MESH:D001831";
const WEIGHT = "MESH:D001835";
const BODY_MASS_INDEX = "MESH:D015992";

/** What a threshold is of, when only its unit says so: "under 10 kg". */
export const MEASURED_IN: Record<string, string> = { kg: WEIGHT, "kg/m2": BODY_MASS_INDEX };

/** A condition that a threshold measures: "fever above 38.5". */
export const MEASURED_BY: Record<string, string> = { "MESH:D005334": TEMPERATURE, "MESH:D006973": BLOOD_PRESSURE };

const only = (unit: string, least = 0, most = 1e9): Analyte => ({ scales: [[unit, least, most]] });
const molar = (molarMass: number, ...scales: Scale[]): Analyte => ({ molarMass, scales });
const ion = (molarMass: number, valence: number, ...scales: Scale[]): Analyte => ({ molarMass, valence, scales });
const either = (...scales: Scale[]): Analyte => ({ scales });

const glucose = molar(180.16, ["mmol/L", 0.5, 40], ["mg/dL", 25, 2000]);
const cholesterol = molar(386.65, ["mmol/L", 0.2, 20], ["mg/dL", 20, 1000]);
const enzyme = only("U/L");
const percent = only("%", 1, 100);
const clearance: Analyte = { ...only("mL/min", 0, 250), own: { "mL/min/{1.73_m2}": [1, 0], "mL/min/m2": [1, 0] } };
const neutrophils = either(["10*9/L", 0, 30], ["/uL", 101, 1e5]);

export const ANALYTES: Record<string, Analyte> = {
  [SYSTOLIC]: { ...either(["mm[Hg]", 40, 300], ["cm[Hg]", 5, 28]), alsoFrom: [BLOOD_PRESSURE] },
  [DIASTOLIC]: { ...either(["mm[Hg]", 20, 200], ["cm[Hg]", 3, 16]), alsoFrom: [BLOOD_PRESSURE] },
  [TEMPERATURE]: either(["Cel", 25, 45], ["[degF]", 77, 113]),
  [WEIGHT]: either(["kg", 0.3, 350], ["[lb_av]", 1, 800]),
  [BODY_MASS_INDEX]: only("kg/m2", 8, 120),
  "MESH:D001827": either(["cm", 90, 230], ["m", 0.4, 2.3]), // height
  "MESH:D062186": only("mm[Hg]", 20, 200), // mean arterial pressure
  "MESH:D007429": only("mm[Hg]"), // intraocular pressure
  "MESH:D006339": only("/min"), // heart rate
  "MESH:D056152": only("/min"), // respiratory rate
  "MESH:D000089382": only("%", 30, 100), // oxygen saturation
  "CS:ejection-fraction": either(["%", 5, 90], ["1", 0.05, 0.9]),
  "CS:fev1-fvc-ratio": either(["%", 10, 100], ["1", 0.1, 1]),
  "CS:qt-interval": either(["ms", 200, 800], ["s", 0.2, 0.8]),
  "CS:qrs-duration": either(["ms", 40, 300], ["s", 0.04, 0.3]),
  "CS:partial-pressure-of-oxygen": either(["mm[Hg]", 25, 700], ["kPa", 3, 40]),
  "CS:partial-pressure-of-carbon-dioxide": either(["mm[Hg]", 15, 150], ["kPa", 2, 15]),
  "MESH:D006454": molar(16_114, ["g/dL", 2, 24], ["g/L", 25, 240]), // haemoglobin, by its monomer
  "MESH:D006400": either(["%", 8, 75], ["1", 0.08, 0.75]), // haematocrit
  "MESH:D007958": either(["10*9/L", 0, 200], ["/uL", 300, 5e5]), // white cells
  "MESH:D010976": either(["10*9/L", 0, 2000], ["/uL", 3000, 3e6]), // platelets
  "CS:neutrophil-count": { ...neutrophils, alsoFrom: ["CS:absolute-neutrophil-count"] },
  "CS:absolute-neutrophil-count": { ...neutrophils, alsoFrom: ["CS:neutrophil-count"] },
  "MESH:D018791": only("/uL", 3), // CD4 cells
  "CS:mean-corpuscular-volume": only("fL"),
  "MESH:D001799": only("mm/h"), // sedimentation rate
  "CS:sodium-level": ion(22.99, 1, ["mmol/L", 90, 200]),
  "CS:potassium-level": ion(39.1, 1, ["mmol/L", 1, 11]),
  "CS:chloride-level": ion(35.45, 1, ["mmol/L", 60, 150]),
  "CS:bicarbonate-level": ion(61.02, 1, ["mmol/L", 2, 60]),
  "CS:calcium-level": ion(40.08, 2, ["mmol/L", 1, 4.5], ["mg/dL", 5, 20], ["mg/L", 50, 200]),
  "CS:magnesium-level": ion(24.305, 2, ["mmol/L", 0.2, 3], ["mg/dL", 0.5, 7]),
  "CS:phosphate-level": molar(30.97, ["mmol/L", 0.1, 4], ["mg/dL", 0.5, 15]),
  "CS:lithium-level": ion(6.94, 1, ["mmol/L", 0, 8]),
  "CS:lactate-level": molar(89.07, ["mmol/L", 0, 25]),
  "CS:iron-level": molar(55.85),
  "CS:vitamin-d-level": molar(400.64, ["ng/mL", 2, 150], ["nmol/L", 5, 375]),
  "CS:vitamin-b12-level": molar(1355.4, ["pg/mL", 30, 3000], ["pmol/L", 20, 2200]),
  "CS:albumin-level": either(["g/dL", 0.8, 6.5], ["g/L", 8, 65]),
  "MESH:D001786": { ...glucose, alsoFrom: ["CS:fasting-glucose", "CS:postprandial-glucose"] },
  "CS:fasting-glucose": glucose,
  "CS:postprandial-glucose": glucose,
  // HbA1c, by the master equation between the NGSP's and the IFCC's units.
  "MESH:D006442": { ...either(["%", 3, 19], ["mmol/mol", 20, 200]), own: { "mmol/mol": [0.09148, 2.152] } },
  "MESH:D003404": molar(113.12, ["mg/dL", 0.1, 20], ["umol/L", 25, 2500]), // creatinine
  "MESH:D001806": molar(28.014, ["mg/dL", 2, 250], ["mmol/L", 0.7, 90]), // urea nitrogen
  "MESH:D005919": clearance, // glomerular filtration rate
  "CS:creatinine-clearance": clearance,
  "MESH:D014527": molar(168.11, ["mg/dL", 1.2, 20], ["umol/L", 120, 1200], ["mmol/L", 0.07, 1.1]), // uric acid
  "MESH:D001663": molar(584.66, ["mg/dL", 0.1, 30], ["umol/L", 3, 900]), // bilirubin
  "MESH:D002784": cholesterol,
  "MESH:D008078": cholesterol, // LDL
  "MESH:D008076": cholesterol, // HDL
  "MESH:D014280": molar(885.7, ["mmol/L", 0.2, 30], ["mg/dL", 25, 9000]), // triglycerides
  "MESH:D000410": enzyme, // ALT
  "MESH:D001219": enzyme, // AST
  "MESH:D000469": enzyme, // alkaline phosphatase
  "MESH:D005723": enzyme, // GGT
  "MESH:D008049": enzyme, // lipase
  "MESH:D003402": enzyme, // creatine kinase
  "MESH:D002097": either(["mg/L", 0, 700], ["mg/dL", 0, 40]), // C-reactive protein
  "MESH:D014336": { scales: [], alsoFrom: ["MESH:D019210", "MESH:D020107"] }, // troponin, I or T
  "MESH:D020097": only("pg/mL"), // BNP
  "CS:nt-probnp": only("pg/mL"),
  "MESH:D005293": only("ng/mL"), // ferritin
  "CS:transferrin-saturation": percent,
  "MESH:D013972": only("mU/L"), // TSH
  "MESH:D017430": only("ng/mL"), // PSA
};
