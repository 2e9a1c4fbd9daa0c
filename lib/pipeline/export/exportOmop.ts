import { groupBy } from "../../collections.ts";
import { UsageError } from "../../errors.ts";
import { CLINICAL_TABLES, type ClinicalDomain, clinicalRow, standardIdOf } from "../../exports/omop/clinicalTables.ts";
import { mapConcepts, type Vocabulary } from "../../exports/omop/mapConcepts.ts";
import { locatePhrase, NOTE_ID_COLUMNS, NOTE_NLP_COLUMNS } from "../../exports/omop/noteNlp.ts";
import { conceptsInUse, factPages, noteIdPages, noteNlpPages } from "../../store/read/omopRows.ts";
import type { Export, FactCounts } from "./exportJob.ts";
import { vocabularyFiles } from "./vocabularyFiles.ts";

const LARGEST_ID = 2_147_483_647;

export async function exportOmop(job: Export): Promise<FactCounts | undefined> {
  const { tx, selection, out, omop } = job;
  const vocabulary =
    omop.vocabulary === undefined
      ? undefined
      : await mapConcepts(await conceptsInUse(tx, selection.institution), await vocabularyFiles(omop.vocabulary));

  const nextId = omop.firstId === undefined ? undefined : idsFrom(omop.firstId);
  const addMentions = await out.table("note_nlp.csv", NOTE_NLP_COLUMNS, "database");
  for await (const rows of noteNlpPages(tx, selection)) {
    await addMentions(
      rows.map((row) => {
        const mapping = vocabulary?.concepts.get(row.conceptId ?? "");
        return {
          ...row,
          ...locatePhrase(row),
          note_nlp_id: nextId?.() ?? row.note_nlp_id,
          note_nlp_concept_id: mapping?.standardId ?? 0,
          note_nlp_source_concept_id: mapping?.sourceId ?? 0,
        };
      }),
    );
  }
  const addNotes = await out.table("note_ids.csv", NOTE_ID_COLUMNS);
  for await (const rows of noteIdPages(tx, selection)) await addNotes(rows);
  return vocabulary && exportFacts(job, vocabulary);
}

function idsFrom(first: number): () => number {
  let next = first;
  return () => {
    if (next > LARGEST_ID) throw new UsageError(`The ids pass ${LARGEST_ID}, OMOP's largest. Give a lower --first-id.`);
    return next++;
  };
}

async function exportFacts({ tx, selection, out, omop }: Export, vocabulary: Vocabulary): Promise<FactCounts> {
  const tables = new Map<string, { add: (rows: object[]) => Promise<void>; nextId: () => number }>();
  for (const [domain, { name, columns }] of Object.entries(CLINICAL_TABLES)) {
    tables.set(domain, {
      add: await out.table(`${name}.csv`, columns, "database"),
      nextId: idsFrom(omop.firstId ?? 1),
    });
  }
  const addPersons = await out.table("person_ids.csv", ["person_id", "patient_id"]);
  const counts = { written: 0, unmapped: 0, undated: 0 };
  const unmapped = new Map<string, { facts: number }>();
  let lastPatient: string | undefined;

  for await (const facts of factPages(tx, selection, [...tables.keys()])) {
    const persons = [...groupBy(facts, ({ patientId }) => patientId)].filter(([patient]) => patient !== lastPatient);
    await addPersons(persons.map(([patient_id, [fact]]) => ({ person_id: fact!.personId, patient_id })));
    lastPatient = facts.at(-1)!.patientId;

    for (const [domain, ofDomain] of groupBy(facts, (fact) => fact.domain as ClinicalDomain)) {
      const { add, nextId } = tables.get(domain)!;
      const rows = [];
      for (const fact of ofDomain) {
        const row = clinicalRow(fact, vocabulary);
        counts[row ? "written" : "undated"]++;
        if (!row) continue;
        rows.push({ ...row, [`${CLINICAL_TABLES[domain].name}_id`]: nextId(), person_id: fact.personId });
        if (standardIdOf(fact, vocabulary) !== 0) continue;
        counts.unmapped++;
        const other = vocabulary.concepts.get(fact.conceptId ?? "")?.domain;
        const reason = !fact.conceptId
          ? "uncoded"
          : other
            ? `its standard concept is in the domain ${other}`
            : "not in the vocabulary";
        const key = `${domain} ${fact.conceptId}`;
        const entry = { domain, concept_id: fact.conceptId, name: fact.conceptName, reason };
        unmapped.set(key, { ...entry, facts: (unmapped.get(key)?.facts ?? 0) + 1 });
      }
      await add(rows);
    }
  }
  const addUnmapped = await out.table("unmapped.csv", ["domain", "concept_id", "name", "facts", "reason"]);
  await addUnmapped([...unmapped.values()].sort((a, b) => b.facts - a.facts));
  return counts;
}
