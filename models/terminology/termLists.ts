import { join } from "node:path";
import { groupBy } from "../../lib/collections.ts";
import { addTerm, conceptOf, type Draft, type DraftConcept, readRecords, readRows } from "./draft.ts";
import { isFormula, meshId } from "./mesh.ts";

const isIngredient = (concept: DraftConcept | undefined): concept is DraftConcept =>
  (concept?.group === "drug" || concept?.group === "substance") && !concept.isDrugClass;

/**
 * DrugCentral's brands and salts. In this copy the names are out of step with the synonyms, so a list of synonyms is
 * given to the concept that most of them already name.
 */
export function addDrugCentral(draft: Draft, folder: string): void {
  const lists = readRecords(join(folder, "drugcentral.tsv.gz")).map(([, , , synonyms = ""]) => synonyms.split("|"));
  // The brand of a combination is listed under each ingredient.
  const uses = groupBy(lists.flat(), (term) => term);
  for (const terms of lists) {
    const named = terms.map((term) => conceptOf(draft, term));
    const [most, next] = [...groupBy(named.filter(isIngredient), ({ id }) => id).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (!most || most.length === next?.length) continue;
    most[0]!.group = "drug";
    for (const [i, term] of terms.entries())
      if (!named[i] && uses.get(term)!.length === 1 && !isFormula(term) && !/[\d[(]/.test(term))
        addTerm(draft, term, most[0]!.id, "drug list");
  }
}

/** "CHLORHYDRATE DE TRAMADOL" and "ATORVASTATINE CALCIQUE" are coded as their base. */
function ingredientNamed(draft: Draft, substance: string): DraftConcept | undefined {
  const name = substance.toLowerCase().replace(/ (base|anhydre|\p{L}*hydratée?)\b/gu, "");
  const base = name.replace(
    /^\p{L}+(ate|ure) d(e |')|\(\p{L}+(ate|ure) d[e'] ?\)| (sod|calc|potass|disod|magnés)\p{L}+$/u,
    "",
  );
  return [name, base].map((each) => conceptOf(draft, each)).find(isIngredient);
}

/** The French brands whose products all have one and the same ingredient. */
export function addFrenchBrands(draft: Draft, folder: string): void {
  const compositions = groupBy(readRows(join(folder, "bdpm-CIS_COMPO_bdpm.txt.gz")), ([code]) => code);
  const products = readRows(join(folder, "bdpm-CIS_bdpm.txt.gz")).flatMap(([code, label = ""]) => {
    // A salt and its active part share a number, and the active part is marked FT.
    const parts = [...groupBy(compositions.get(code) ?? [], (cells) => cells[7]).values()].map((rows) =>
      rows
        .sort((a, b) => a[6]!.localeCompare(b[6]!))
        .map((cells) => ingredientNamed(draft, cells[3] ?? ""))
        .find(Boolean),
    );
    const brand = /^[\p{L}-]{4,}/u.exec(label)?.[0].toLowerCase();
    const isPlain = /^\S+( L\.?P\.?)?( \d|,)/.test(label);
    return brand ? { brand, isPlain, ingredient: new Set(parts).size === 1 ? parts[0] : undefined } : [];
  });
  for (const [brand, all] of groupBy(products, (product) => product.brand)) {
    // "ASPEGIC 100 mg" says what the brand means; a second word may name a combination.
    const plain = all.filter(({ isPlain }) => isPlain);
    const [ingredient, ...others] = new Set((plain.length > 0 ? plain : all).map((product) => product.ingredient));
    if (!ingredient || others.length > 0 || conceptOf(draft, brand)) continue;
    ingredient.group = "drug";
    addTerm(draft, brand, ingredient.id, "drug list", ["fr"]);
  }
}

const FREQUENT = 0.2;
const NEARLY_ALWAYS = 0.95;

/** The frequent senses of abbreviations in Vanderbilt's notes. */
export function addAbbreviations(draft: Draft, folder: string): void {
  const rows = ["clinic_notes", "discharge_sums"].flatMap((notes) =>
    readRecords(join(folder, `abbreviations-vanderbilt_${notes}.txt.gz`)),
  );
  for (const [abbreviation, sense, , , frequency] of rows.sort((a, b) => Number(b[4]) - Number(a[4]))) {
    const concept = conceptOf(draft, sense!);
    if (!concept || Number(frequency) < FREQUENT || !/^[a-z][a-z\d]+$/.test(abbreviation!)) continue;
    const isDoubtful = Number(frequency) < NEARLY_ALWAYS || abbreviation!.length < 3;
    addTerm(draft, abbreviation!.toUpperCase(), concept.id, "abbreviation list", ["en"], isDoubtful);
  }
}

/** Up to five capitals and digits, which mean what their article says. */
export const needsContext = (mention: string) => /^[A-Z\d]{1,5}$/.test(mention);

/** How BC5CDR's training articles word diseases and chemicals. Notes are not searched for these. */
export function addLiterature(draft: Draft, file: string): void {
  for (const [mention, type, code] of readRecords(file).sort((a, b) => Number(b[3]) - Number(a[3]))) {
    const id = meshId(code!);
    if (needsContext(mention!) || conceptOf(draft, mention!)) continue;
    if (!draft.concepts.has(id) && /^C\d+$/.test(code!)) {
      const group = type === "Disease" ? "condition" : "substance";
      draft.concepts.set(id, { id, name: mention!, group, parents: new Set(), isDrugClass: false });
    }
    if (draft.concepts.has(id)) addTerm(draft, mention!, id, "literature", ["en"]);
  }
}
