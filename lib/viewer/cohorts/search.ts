/** Each kind of criterion by its name in an address, with the settings that may follow it there. */
export const KINDS = {
  had: { label: "Had", settings: [] },
  ongoing: { label: "Has ongoing", settings: [] },
  no: { label: "Has no record of", settings: [] },
  value: { label: "Had a value of", settings: ["is", "than", "unit"] },
  later: { label: "Had in sequence", settings: ["days", "after", "order"] },
  allergy: { label: "Is allergic to", settings: [] },
  family: { label: "Has a relative with", settings: [] },
  age: { label: "Is aged", settings: ["to"] },
  sex: { label: "Is of sex", settings: [] },
} satisfies Record<string, { label: string; settings: string[] }>;

export type Kind = keyof typeof KINDS;

/** A criterion as it was typed. Its first field is named as its kind is. No field is empty but that one. */
export interface Line {
  kind: Kind;
  fields: Record<string, string>;
}

const isKind = (name: string): name is Kind => Object.hasOwn(KINDS, name);

/** The search in an address such as `?had=colectomy&age=60&to=80`, less the lines on which nothing was typed. */
export function searchIn(query: URLSearchParams): Line[] {
  const search: Line[] = [];
  for (const [name, typed] of query) {
    const text = typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
    const line = search.at(-1);
    if (isKind(name)) search.push({ kind: name, fields: { [name]: text } });
    else if (text && line && (KINDS[line.kind].settings as string[]).includes(name)) line.fields[name] = text;
  }
  // A form sends its menus and its usual number of days even then.
  return search.filter(({ kind, fields }) => fields[kind] || fields.than || fields.after || fields.to);
}

/** One address for each search, which also names it in `reviews`. */
export function addressOf(search: Line[]): URLSearchParams {
  return new URLSearchParams(
    search.flatMap(({ kind, fields }) =>
      [kind, ...KINDS[kind].settings].flatMap((name): [string, string][] =>
        name in fields ? [[name, fields[name]!]] : [],
      ),
    ),
  );
}

/** "warfarin or apixaban" is two terms. */
export const termsIn = (text: string) => text.split(/ or /i).flatMap((term) => term.trim() || []);
