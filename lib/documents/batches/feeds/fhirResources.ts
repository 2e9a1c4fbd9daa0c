import { z } from "zod";
import { InputError } from "../../../errors.ts";

// What is read of FHIR R4's resources.

const text = z.string().nullish();
const Reference = z.object({ reference: text, identifier: z.object({ value: text }).nullish() }).nullish();
const Period = z.object({ start: text, end: text }).nullish();

/** A Binary has the same fields. */
export const Attachment = z.object({ contentType: text, language: text, data: text, url: text, creation: text });
export type Attachment = z.infer<typeof Attachment>;

export const Resource = z.looseObject({ resourceType: z.string(), id: text });
export type Resource = z.infer<typeof Resource>;

export const Bundle = z.object({
  entry: z.array(z.object({ fullUrl: text, resource: z.unknown().optional() })).default([]),
});

export const Patient = z.object({ id: text, gender: text, birthDate: text });

const common = {
  id: text,
  language: text,
  status: text,
  meta: z.object({ lastUpdated: text }).nullish(),
  subject: Reference,
  contained: z.array(Resource).default([]),
};

const DocumentReference = z.object({
  ...common,
  docStatus: text,
  date: text,
  masterIdentifier: z.object({ value: text }).nullish(),
  context: z.object({ period: Period }).nullish(),
  relatesTo: z.array(z.object({ code: text, target: Reference })).default([]),
  content: z.array(z.object({ attachment: Attachment })).default([]),
});

const DiagnosticReport = z.object({
  ...common,
  effectiveDateTime: text,
  effectivePeriod: Period,
  issued: text,
  conclusion: text,
  presentedForm: z.array(Attachment).default([]),
});

export function checked<Shape>(schema: z.ZodType<Shape>, value: unknown, type: string): Shape {
  const { data, error } = schema.safeParse(value);
  if (error) throw new InputError(`The ${type} is not valid FHIR R4 at \`${error.issues[0]!.path.join(".")}\``);
  return data;
}

export type Note = ReturnType<typeof noteOf>;

/** The two resources that carry a note, in one shape. `dates` are best first. */
export function noteOf(value: unknown, type: "DocumentReference" | "DiagnosticReport") {
  if (type === "DiagnosticReport") {
    const report = checked(DiagnosticReport, value, type);
    const { effectiveDateTime, effectivePeriod, issued, presentedForm, conclusion } = report;
    const dates = [effectiveDateTime, effectivePeriod?.end, effectivePeriod?.start, issued];
    const isWithdrawn = report.status === "entered-in-error" || report.status === "cancelled";
    // A server that numbers each type of resource from 1 gives a DocumentReference the same id.
    const id = report.id?.replace(/^\d+$/, "DiagnosticReport/$&");
    return { ...report, type, id, isWithdrawn, dates, attachments: presentedForm, conclusion, replaces: [] };
  }
  const note = checked(DocumentReference, value, type);
  return {
    ...note,
    type,
    id: note.id ?? note.masterIdentifier?.value,
    // "superseded" is no withdrawal: some exports say it of every note but a patient's last.
    isWithdrawn: [note.status, note.docStatus].includes("entered-in-error"),
    dates: [note.date, note.context?.period?.end, note.context?.period?.start],
    attachments: note.content.map(({ attachment }) => attachment),
    conclusion: undefined,
    replaces: note.relatesTo.filter(({ code }) => code === "replaces").map(({ target }) => target),
  };
}
