import { type Dating, type Estimate, estimateWithin, type RelatedEvent, startPlacement } from "../dating.ts";
import { tokensBetween } from "../ends/findStops.ts";

const NEAR_TOKENS = 6;
const ENDS_LIST = new Set(["VERB", "AUX", "ADP", "SCONJ", "ADV", "PRON"]);

interface List {
  items: number[];
  /** Its items are the parts of one thing: "FOLFOX (oxaliplatin, leucovorin and 5-FU)", or results given together. */
  isWhole: boolean;
}

/** A date reaches every item of its list: all of a whole one, and of any other those between two that have it. */
export function estimateInLists(dating: Dating): void {
  const { estimates } = dating;
  for (const { items, isWhole } of listsOf(dating)) {
    const dated = items.filter((item) => estimates[item] && estimates[item].basis !== "document");
    if (dated.length === 0 || dated.some((item) => estimates[item]!.day !== estimates[dated[0]!]!.day)) continue;
    const start = startPlacement(dating, dated[0]!)!;
    const { width } = estimates[dated[0]!] as Estimate;
    for (const item of items) {
      if (estimates[item] || !(isWhole || (dated[0]! < item && item < dated.at(-1)!))) continue;
      const estimate = estimateWithin(dating, item, start, "inferred");
      if (estimate) estimates[item] = { ...estimate, width };
    }
  }
}

/** Runs of facts of one domain with nothing but punctuation, "and" and their own words between them. */
function listsOf({ analysed, mentions }: Dating): List[] {
  const lists: List[] = [];
  mentions.forEach((mention, index) => {
    const { domain, polarity, modality } = mention as RelatedEvent;
    if (!domain) return;
    const last = mentions[index - 1] as RelatedEvent | undefined;
    const isAlike = last?.domain === domain && last.polarity === polarity && last.modality === modality;
    const gap = isAlike ? tokensBetween(analysed, last.end, mention.start, NEAR_TOKENS) : undefined;
    if (!gap || gap.some(({ tag, text }) => ENDS_LIST.has(tag) || text === ";" || text === ")")) {
      lists.push({ items: [index], isWhole: domain === "measurement" });
      return;
    }
    const list = lists.at(-1)!;
    list.isWhole ||= list.items.length === 1 && gap[0]?.text === "(";
    list.items.push(index);
  });
  return lists;
}
