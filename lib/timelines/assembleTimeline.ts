import { withFields } from "../collections.ts";
import type { Weights } from "../learning/weights.ts";
import { cueOfPlan } from "./assertions/findCue.ts";
import { happened } from "./assertions/happened.ts";
import { dateEvents } from "./dating/dateEvents.ts";
import { tokensOfLabel } from "./events/eventTokens.ts";
import type { NoteWithMentions } from "./findMentions.ts";
import type { Relations } from "./relations/predictRelations.ts";
import type { Timeline } from "./timeline.ts";
import { indexAt } from "./times/surroundings.ts";

/** Puts each event in its sentence and section, and dates it: by rules alone, or with a chooser of `dates`. */
export function assembleTimeline(
  { note, analysed, mentions }: NoteWithMentions,
  relations: Relations,
  dates?: Weights,
): Timeline {
  const { text, sentences, sections } = analysed;
  const related = mentions.map((mention, index) => {
    if (mention.kind === "time") return mention;
    const docTimeRel = relations.docTimeRels.get(index) ?? mention.docTimeRel ?? "OVERLAP";
    const { start, end, section } = sentences[indexAt(sentences, mention.start)] ?? { ...mention, section: -1 };
    const heading = sections[section]?.heading;
    const isAhead = docTimeRel === "AFTER" && analysed.tokens.length > 0;
    const cue = mention.cue ?? (isAhead ? cueOfPlan(analysed, tokensOfLabel(analysed, mention).head) : undefined);
    const { polarity, modality, subject, domain } = mention;
    return withFields(mention, {
      docTimeRel,
      happened: happened({ polarity, modality, subject, domain, docTimeRel }),
      sentence: { start: Math.min(start, mention.start), end: Math.max(end, mention.end) },
      section: heading ? text.slice(heading.start, heading.end) : null,
      ...(cue && { cue }),
    });
  });
  const chooser = dates && { weights: dates, note, analysed, presence: relations.presence };
  return { ...dateEvents(analysed, note, related, relations.links, chooser), optimal: relations.optimal };
}
