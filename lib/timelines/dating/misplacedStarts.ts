import type { AnalysedText } from "../../language/analysedText.ts";
import type { WordRole } from "../../language/packs/wordRoles.ts";
import { roleOf } from "../../language/words/roleOf.ts";
import { hashText } from "../../learning/hash.ts";
import type { Link, MentionLabel } from "../timeline.ts";
import { indexAt } from "../times/surroundings.ts";

const STOP = hashText("stop" satisfies WordRole);

/**
 * In "completed chemotherapy in November", the date of the word of stopping says when the treatment ended, not when it
 * began. These are the links that would put its start there too.
 */
export function misplacedStarts(
  { tokens, language }: AnalysedText,
  mentions: MentionLabel[],
  links: Link[],
): Set<Link> {
  const isStop = (index: number) => {
    const token = tokens[indexAt(tokens, mentions[index]!.start)];
    return mentions[index]!.kind === "event" && token !== undefined && roleOf(token.hash, language) === STOP;
  };
  const endedBy = new Map(
    links
      .filter(({ type, target }) => type === "ENDS-ON" && isStop(target))
      .map(({ source, target }) => [source, target]),
  );
  if (endedBy.size === 0) return new Set();

  const contained = new Set(
    links.filter(({ type }) => type === "CONTAINS").map(({ source, target }) => `${source} ${target}`),
  );
  return new Set(
    links.filter(({ source, type, target }) => {
      const [time, event] = type === "CONTAINS" ? [source, target] : [target, source];
      const mention = mentions[time]!;
      const isDate = mention.kind === "time" && mention.class !== "DURATION";
      return isDate && (type === "CONTAINS" || type === "BEGINS-ON") && contained.has(`${time} ${endedBy.get(event)}`);
    }),
  );
}
