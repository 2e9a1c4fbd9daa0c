import { UsageError } from "../errors.ts";

/** The name goes into object keys and into a Postgres role's name, which holds 63 bytes. */
const INSTITUTION = /^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$/;

export function isInstitution(name: string): boolean {
  return INSTITUTION.test(name);
}

export function checkInstitution(name: string): string {
  if (isInstitution(name)) return name;
  throw new UsageError(
    `"${name}" cannot name an institution: use up to 40 letters, digits, "-" and "_", starting with a letter or digit.`,
  );
}
