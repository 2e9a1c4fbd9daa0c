/** Tells the advice of a document from its titles, its background and its apparatus. */
import { PACKS } from "../../language/languages.ts";
import { isAside, MINOR_RANK } from "./blocks.ts";
import { isInjunctive } from "./force.ts";
import { above, type Outline, type Part } from "./outline.ts";
import { wordingOf } from "./wording.ts";

/** About eight pages. A heading over more than that names a subject, not a case. */
const MAX_SENTENCES_UNDER_CONDITION = 250;
/** A heading of the apparatus that seems to cover more than this has been given the wrong rank. */
const MAX_SENTENCES_UNDER_SUBHEADINGS = 300;
const DEFINITION = /^[^.:]{1,80}:[*_]* \S/;

export function sortSections({ text, language, parts, statements }: Outline): void {
  for (const part of parts) for (const heading of above(part, "heading")) heading.extent += part.statements.length;
  const { sections, caption, copyright } = PACKS[language].guidelines;
  const wordsOf = ({ block: { start, end } }: Part) => wordingOf(text, { start, end: Math.min(end, start + 200) });
  let isInGlossary = false;
  for (const part of parts) {
    const { heading, block } = part;
    const words = wordsOf(part);
    part.matter = heading?.matter ?? "body";
    if (block.kind !== "heading") {
      const isCaption = caption.test(words) && !part.statements.some(({ force }) => isInjunctive(force));
      isInGlossary = isCaption ? sections.definitions.test(words) : isInGlossary && DEFINITION.test(words);
      if (isCaption || isInGlossary || isAside(words) || copyright.test(words)) part.matter = "apparatus";
      continue;
    }
    const opensDocument =
      block.page === 1 ||
      (block.level < MINOR_RANK &&
        part.index < 3 &&
        2 * part.extent >= statements.length - part.statements.length &&
        (block.level === 1 || part.index === 0));
    part.isTitle = part.extent > MAX_SENTENCES_UNDER_CONDITION || (opensDocument && !heading && !part.numbered);
    if (heading && heading.extent > MAX_SENTENCES_UNDER_SUBHEADINGS) part.matter = "body";
    const name = words.replace(/^(?:[\d.]+|[IVX]+\.|[A-Z]\.)[ )–-]+| ?[:.]$/g, "");
    const matter = (["apparatus", "summary", "background"] as const).find((one) => sections[one].test(name));
    if (matter && part.matter !== "apparatus" && (heading || !part.isTitle)) part.matter = matter;
    else if (part.matter === "background" && sections.body.test(name)) part.matter = "body";
  }
}
