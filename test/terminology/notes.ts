import { analyse } from "../../lib/language/analyse.ts";
import { languageModel, shippedTerminology } from "../../lib/pipeline/registry/shippedModels.ts";
import { conceptOfPhrase } from "../../lib/terminology/conceptOfPhrase.ts";
import { findTerms } from "../../lib/terminology/findTerms.ts";

/** The facts that a note surely names, as "words: concept". */
export function sureTerms(note, language = "en", terminology = shippedTerminology()) {
  const text = analyse(note, languageModel(language));
  return findTerms(terminology, text)
    .filter(({ isSure, concept }) => isSure && concept.domain)
    .map(
      ({ first, last, concept }) => `${note.slice(text.tokens[first].start, text.tokens[last].end)}: ${concept.name}`,
    );
}

/** The name of the concept of the event whose head follows the ^ in a note. */
export function coded(marked, domain, language = "en") {
  const text = analyse(marked.replace("^", ""), languageModel(language));
  const head = text.tokens.findIndex(({ start }) => start === marked.indexOf("^"));
  const terms = findTerms(shippedTerminology(), text);
  return conceptOfPhrase(shippedTerminology(), text, terms, { head, first: head, last: head, domain })?.name;
}
