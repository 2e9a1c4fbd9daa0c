import type { Sections } from "../../learning/modelFile.ts";
import { decodeWeights, encodeWeights } from "../../learning/weightsFile.ts";
import type { RelationWeights } from "./noteProblem.ts";

export function encodeRelationWeights(genres: RelationWeights[]): Sections {
  return Object.fromEntries(
    genres.flatMap(({ docTimes, links }, genre) => [
      [`docTimes.${genre}`, encodeWeights(docTimes)],
      [`links.${genre}`, encodeWeights(links)],
    ]),
  );
}

export function decodeRelationWeights(sections: Sections): RelationWeights[] {
  const genres: RelationWeights[] = [];
  do {
    const docTimes = decodeWeights(sections[`docTimes.${genres.length}`]!);
    genres.push({ docTimes, links: decodeWeights(sections[`links.${genres.length}`]!) });
  } while (`docTimes.${genres.length}` in sections);
  return genres;
}
