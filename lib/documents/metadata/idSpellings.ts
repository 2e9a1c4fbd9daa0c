/** pandas and spreadsheets write a column of whole numbers this way once one of its cells is empty. */
const FRACTIONS = [".0", ".00", ",0"];

/** 12345 for 12345.0. */
export function plainId(id: string): string {
  const [, whole, fraction] = /^(\d+)(\D\d+)$/.exec(id) ?? [];
  return FRACTIONS.includes(fraction!) ? whole! : id;
}

/** Every way of writing an id, the plain one first. Earlier releases stored and erased ids as they were written. */
export function spellingsOf(id: string): string[] {
  const plain = plainId(id);
  return /^\d+$/.test(plain) ? [plain, ...FRACTIONS.map((fraction) => plain + fraction)] : [id];
}
