import { join } from "node:path";
import { groupBy } from "../../lib/collections.ts";
import { LANGUAGES } from "../../lib/language/languages.ts";
import { termKey } from "../../lib/terminology/termKey.ts";
import { addTerm, type Draft, type DraftConcept, readRecords } from "./draft.ts";
import { BRANCHES, DRUG_FAMILIES, TOPS } from "./meshBranches.ts";

export const meshId = (code: string) => `MESH:${code}`;

/** "2-(4-chlorophenyl)-1,3-thiazole": no note writes these, and they are a third of MeSH's bytes. */
export const isFormula = (term: string) => term.length > 24 && /\d.*[-,(].*\d|\(.*\(|\d-.*\(/.test(term);

const groupAt = (tree: string) => BRANCHES.find(([prefix]) => prefix.test(tree))?.[1];
const isSubstance = ({ group }: DraftConcept) => group === "drug" || group === "substance";

/** "Diabetes Mellitus, Type 2" stays, but "Hypertension, Pulmonary" reads better as MeSH's own "Pulmonary Hypertension". */
function naturalName(name: string, terms: string[]): string {
  const turned = name.split(", ").reverse().join(" ");
  return terms.includes(turned) ? turned : name;
}

/** Every descriptor, with its terms and its "is a" edges, and the supplementary records that have a drug class. */
export function readMesh(draft: Draft, folder: string): void {
  const records = (name: string) => readRecords(join(folder, `mesh-${name}.tsv.gz`));
  const places = [...records("trees"), ...Object.entries(TOPS).map(([tree, code]) => [code, tree])];
  const treesOf = groupBy(places, ([code]) => code!);
  const french = groupBy(records("fr"), ([code]) => code!);
  const terms = groupBy(records("terms"), ([code]) => code!);
  const actions = records("drug-classes");
  const hasAction = new Set(actions.map(([code]) => code));
  const atTree = new Map<string, DraftConcept>();
  const families = new Set<DraftConcept>();

  for (const [code, rows] of terms) {
    const id = meshId(code);
    const trees = (treesOf.get(code) ?? []).map(([, tree]) => tree!);
    const name = rows.find((row) => row[6] === "Y")![2]!;
    const english = rows.map((row) => row[2]!);
    const isFamily = DRUG_FAMILIES.has(name);
    const branch = BRANCHES.find(([prefix]) => trees.some((tree) => prefix.test(tree)))?.[1];
    const group = isFamily ? "drug" : /Animal|Experimental/.test(name) ? undefined : branch;
    const isDrugClass = (isFamily && name.endsWith("s")) || trees.some((tree) => tree.startsWith("D27"));
    const concept = { id, name: naturalName(name, english), group, parents: new Set<string>(), isDrugClass };
    draft.concepts.set(id, concept);
    if (isFamily) families.add(concept);
    for (const tree of trees) atTree.set(tree, concept);

    // Proteins, enzymes and microbes have tens of thousands of laboratory synonyms.
    const isObscure =
      group === "organism" || (!hasAction.has(code) && trees.some((tree) => /^D(08|12\.776)/.test(tree)));
    const languages = isSubstance(concept) ? LANGUAGES : (["en"] as const);
    // "Xanthine" is the substance before it is one of the "Xanthines".
    addTerm(draft, name, id, group === "substance" && name.endsWith("s") ? "drug list" : "name", languages);
    const nameKey = termKey(name);
    for (const [, , term, isPreferred] of rows)
      if (termKey(term!) !== nameKey && !isFormula(term!) && (!isObscure || (isPreferred === "Y" && term!.length < 20)))
        addTerm(draft, term!, id, "synonym", languages);
    for (const [, term] of french.get(code) ?? []) {
      const isEnglish = english.includes(term!) && french.get(code)!.length > 1;
      if (!isEnglish && !isFormula(term!)) addTerm(draft, term!, id, "name", ["fr"]);
    }
  }

  for (const [tree, concept] of atTree) {
    const steps = tree.split(".");
    const above = steps.slice(1).map((_, i) => steps.slice(0, -1 - i).join("."));
    const isChemical = groupAt(tree) === "substance";
    const parent = atTree.get((isChemical ? above.find((tree) => families.has(atTree.get(tree)!)) : above[0]) ?? "");
    if (!parent?.group || parent === concept || !groupAt(tree)) continue;
    if (isChemical || parent.group === concept.group || tree.startsWith("E")) concept.parents.add(parent.id);
  }

  for (const [code, name, actionCode] of actions) {
    const action = draft.concepts.get(meshId(actionCode!));
    const id = meshId(code!);
    if (!draft.concepts.has(id)) {
      const group = isFormula(name!) ? undefined : "substance";
      draft.concepts.set(id, { id, name: name!, group, parents: new Set(), isDrugClass: false });
      if (group) addTerm(draft, name!, id, "name");
    }
    const concept = draft.concepts.get(id)!;
    if (action?.group === "drug" && action !== concept) concept.parents.add(action.id);
  }
  for (const concept of draft.concepts.values())
    if (concept.group === "substance" && concept.parents.size > 0) concept.group = "drug";
  putSaltsUnderBases(draft);
}

/** MeSH has descriptors for a few salts and esters, such as "Methylprednisolone Acetate". */
function putSaltsUnderBases(draft: Draft): void {
  const drugs = [...draft.concepts.values()].filter(({ group, isDrugClass }) => group === "drug" && !isDrugClass);
  const byName = new Map(drugs.map((drug) => [drug.name.toLowerCase(), drug]));
  for (const salt of [...draft.concepts.values()].filter(isSubstance)) {
    // A metal is no base: potassium cyanide is not a kind of potassium.
    const base = byName.get(
      /^(\w+(?<!ium|zinc|iron|silver|gold)) \w+(ate|ide)$/.exec(salt.name.toLowerCase())?.[1] ?? "",
    );
    if (!base) continue;
    salt.group = "drug";
    salt.parents.add(base.id);
  }
}
