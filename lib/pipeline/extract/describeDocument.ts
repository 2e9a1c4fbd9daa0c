import type { Document, Metadata } from "../../documents/document.ts";
import { headerDate } from "../../documents/metadata/headerDate.ts";
import { InputError } from "../../errors.ts";
import { detectLanguage } from "../../language/detectLanguage.ts";
import { LANGUAGES, type Language } from "../../language/languages.ts";
import type { Block } from "../../language/text/layout.ts";
import type { Note } from "../../timelines/timeline.ts";

/** Serves as a note and as a guideline. */
export type Described = Note & { blocks: Block[] };

/** Completes metadata from the text: its language, and the date on a labelled header line. */
export function describeDocument({ text, blocks }: Pick<Document, "text" | "blocks">, metadata: Metadata): Described {
  const language = supportedLanguage(metadata.language ?? detectLanguage(text), metadata.language !== undefined);
  const { dateOrder } = metadata;
  return { text, blocks, language, dateOrder, createdAt: metadata.createdAt ?? headerDate(text, language, dateOrder) };
}

function supportedLanguage(code: string, stated: boolean): Language {
  const language = LANGUAGES.find((known) => known === code);
  if (language) return language;
  const name = `${new Intl.DisplayNames("en", { type: "language" }).of(code)} (${code})`;
  const remedy = stated ? "" : " If that is wrong, state its `language`.";
  throw new InputError(
    `The document ${stated ? "is" : "seems to be"} in ${name}, and there are models only for ${LANGUAGES.join(", ")}.${remedy}`,
  );
}
