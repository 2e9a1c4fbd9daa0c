export type ExportFormat = "anafora" | "brat" | "gem" | "fhir" | "omop";

/** People correct the files of an `editable` format, so an export never overwrites them. */
export const EXPORT_FORMATS: Record<ExportFormat, { holds: ("notes" | "guidelines")[]; editable?: true }> = {
  anafora: { holds: ["notes"], editable: true },
  brat: { holds: ["notes", "guidelines"], editable: true },
  gem: { holds: ["guidelines"] },
  fhir: { holds: ["notes", "guidelines"] },
  omop: { holds: ["notes"] },
};
