import { type Comparator, exactValue } from "../exactValue.ts";
import type { FactRow } from "../storedResults.ts";
import type { Vocabulary } from "./mapConcepts.ts";

const columns = (names: string) => names.split(/\s+/);

/** For each domain of ours: its table of CDM 5.4, the OMOP domain that the table holds, and its columns in order. */
export const CLINICAL_TABLES = {
  condition: {
    name: "condition_occurrence",
    domain: "Condition",
    columns: columns(`condition_occurrence_id person_id condition_concept_id condition_start_date
      condition_start_datetime condition_end_date condition_end_datetime condition_type_concept_id
      condition_status_concept_id stop_reason provider_id visit_occurrence_id visit_detail_id condition_source_value
      condition_source_concept_id condition_status_source_value`),
  },
  drug: {
    name: "drug_exposure",
    domain: "Drug",
    columns: columns(`drug_exposure_id person_id drug_concept_id drug_exposure_start_date drug_exposure_start_datetime
      drug_exposure_end_date drug_exposure_end_datetime verbatim_end_date drug_type_concept_id stop_reason refills
      quantity days_supply sig route_concept_id lot_number provider_id visit_occurrence_id visit_detail_id
      drug_source_value drug_source_concept_id route_source_value dose_unit_source_value`),
  },
  procedure: {
    name: "procedure_occurrence",
    domain: "Procedure",
    columns: columns(`procedure_occurrence_id person_id procedure_concept_id procedure_date procedure_datetime
      procedure_end_date procedure_end_datetime procedure_type_concept_id modifier_concept_id quantity provider_id
      visit_occurrence_id visit_detail_id procedure_source_value procedure_source_concept_id modifier_source_value`),
  },
  measurement: {
    name: "measurement",
    domain: "Measurement",
    columns: columns(`measurement_id person_id measurement_concept_id measurement_date measurement_datetime
      measurement_time measurement_type_concept_id operator_concept_id value_as_number value_as_concept_id
      unit_concept_id range_low range_high provider_id visit_occurrence_id visit_detail_id measurement_source_value
      measurement_source_concept_id unit_source_value unit_source_concept_id value_source_value measurement_event_id
      meas_event_field_concept_id`),
  },
};

export type ClinicalDomain = keyof typeof CLINICAL_TABLES;

/** The type concept "NLP". */
const FROM_NLP = 32858;
const OPERATORS: Record<Comparator, number> = { "<": 4171756, "<=": 4171754, ">": 4172704, ">=": 4171755 };

/** Postgres counts a `varchar` in code points. */
export const cut = (text: string | null, length: number) => text && [...text].slice(0, length).join("");

/** The standard concept for a fact's table, or 0: a table takes only concepts of its own domain. */
export function standardIdOf({ conceptId, domain }: FactRow, { concepts }: Vocabulary): number {
  const mapping = concepts.get(conceptId ?? "");
  return mapping?.domain === CLINICAL_TABLES[domain as ClinicalDomain].domain ? mapping.standardId : 0;
}

/**
 * A fact's row, but for its id and person. OMOP needs a date, so there is none for what is undated, unless it held
 * when a note was written.
 */
export function clinicalRow(fact: FactRow, vocabulary: Vocabulary): Record<string, unknown> | undefined {
  const domain = fact.domain as ClinicalDomain;
  const holds = fact.ongoing && (domain === "condition" || domain === "drug");
  const start = fact.bestDate ?? (holds ? fact.firstMentioned : null);
  if (!start) return undefined;
  const notBeforeStart = (day: string | null) => day && (day < start ? start : day);
  const common = {
    [`${domain}_concept_id`]: standardIdOf(fact, vocabulary),
    [`${domain}_type_concept_id`]: FROM_NLP,
    [`${domain}_source_value`]: cut(fact.phrase, 50),
    [`${domain}_source_concept_id`]: vocabulary.concepts.get(fact.conceptId ?? "")?.sourceId ?? 0,
  };
  switch (domain) {
    case "condition":
      return { ...common, condition_start_date: start, condition_end_date: notBeforeStart(fact.endDate) };
    case "drug":
      return {
        ...common,
        drug_exposure_start_date: start,
        drug_exposure_end_date: notBeforeStart(fact.endDate ?? (holds ? fact.lastMentioned : null)) ?? start,
        verbatim_end_date: fact.endDate,
        sig: [fact.amount, fact.route, fact.frequency].filter(Boolean).join(", "),
        route_source_value: fact.route,
        dose_unit_source_value: cut(fact.unit, 50),
      };
    case "procedure":
      return { ...common, procedure_date: start, modifier_source_value: fact.side };
    case "measurement": {
      const exact = exactValue(fact);
      return {
        ...common,
        measurement_date: start,
        operator_concept_id: exact?.comparator && OPERATORS[exact.comparator],
        value_as_number: exact?.value,
        unit_concept_id: fact.unit && (vocabulary.units.get(fact.unit) ?? 0),
        unit_source_value: cut(fact.unit, 50),
        value_source_value: cut(fact.amount, 50),
      };
    }
  }
}
