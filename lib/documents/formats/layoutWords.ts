import { inAnyLanguage } from "../../language/languages.ts";
import type { DocumentWords } from "../../language/packs/documentWords.ts";

type Wording = { [Key in keyof DocumentWords]-?: DocumentWords[Key] extends string ? Key : never }[keyof DocumentWords];

const any = (wording: Wording) => inAnyLanguage(({ documents }) => documents[wording]);

/** The text after a table or a figure does not fall under its caption, so a caption is no heading. */
export const CAPTION = new RegExp(String.raw`^${any("caption")} ?[\dIVX]+\b`, "i");
export const CONTENTS_TITLE = new RegExp(`^${any("contentsTitle")}$`, "i");
export const REFERENCES_TITLE = new RegExp(String.raw`^[\dIVX. ]*${any("referencesTitle")}\s*:?$`, "i");
export const PAGE_LABEL = new RegExp(String.raw`^${any("page")} \d+(?: ${any("pageOf")} \d+)?`, "i");
export const PAGE_NUMBER = new RegExp(
  String.raw`^[-–\s]*(?:${any("page")} )?(?:\d{1,4}|[ivxl]{1,7})(?: ?(?:/|${any("pageOf")}) ?\d{1,4})?[-–\s]*$`,
  "i",
);
export const UNFINISHED = new RegExp(`(?:[,(]| ${any("unfinished")})$`);
export const OPENS_WITH_CONJUNCTION = new RegExp(`^${any("conjunctions")} `);
export const YES = any("yes");
export const NO = any("no");
