import type { WordRole } from "../../language/packs/wordRoles.ts";
import { hashText } from "../../learning/hash.ts";
import type { NoteView, Site } from "./noteView.ts";

/** Two mentions that may be linked, as indexes in `sites`. */
export interface Candidate {
  source: number;
  target: number;
  /** How a source reaches a target in a later sentence, other than as its neighbour. */
  frame?: Frame;
}

/** A dated heading or an opener; the procedure that a report is of; the latest test or date of a passage. */
export const FRAMES = ["opener", "report", "latest"] as const;
export type Frame = (typeof FRAMES)[number];

const WINDOW = 30;
const SENTENCE_WINDOW = 60;
const NEAR_MENTIONS = 3;
/** These keep the candidates linear in the length of a note, however dense its mentions are. */
const MOST_NEIGHBOURS = 30;
const MOST_UNDER_OPENER = 60;
const LONGEST_LEAD_IN = 3;
const MOST_SENTENCES_AFTER = 4;
const REPORT_TOPICS = ["procedure", "results"].map((topic) => hashText(topic));
const LOOKS = (["examination", "test"] satisfies WordRole[]).map((role) => hashText(role));

/** Sections 3.2 and 4.3: from any mention to an event, both ways round, within 30 tokens in one paragraph. */
export function paperCandidates({ sites, analysed }: NoteView): Candidate[] {
  const paragraphOf = ({ sentence }: Site) => analysed.sentences[sentence]!.paragraph;
  const candidates: Candidate[] = [];
  sites.forEach((a, first) => {
    for (let second = first + 1; second <= first + MOST_NEIGHBOURS; second++) {
      const b = sites[second];
      if (!b || b.first - a.last > WINDOW || paragraphOf(a) !== paragraphOf(b)) break;
      if (!b.isTime) candidates.push({ source: first, target: second });
      if (!a.isTime) candidates.push({ source: second, target: first });
    }
  });
  return candidates;
}

/**
 * One candidate for each pair in text order, whose label gives the direction, so a time can be a target. A long
 * sentence, the leading events of neighbouring sentences, and a dated heading or opener all reach past 30 tokens.
 */
export function wideCandidates(view: NoteView): Candidate[] {
  const { sites, analysed } = view;
  const candidates: Candidate[] = [];
  sites.forEach((a, source) => {
    const underOpener = new Set(eventsUnder(view, source));
    for (const target of underOpener) candidates.push({ source, target, frame: "opener" });
    const { paragraph } = analysed.sentences[a.sentence]!;
    for (let target = source + 1; target <= source + MOST_NEIGHBOURS; target++) {
      const b = sites[target];
      if (!b || b.sentence > a.sentence + 1 || analysed.sentences[b.sentence]!.paragraph !== paragraph) break;
      if ((a.isTime && b.isTime) || underOpener.has(target)) continue;
      if (mayLink(a, b, target - source)) candidates.push({ source, target });
    }
  });
  const pairOf = ({ source, target }: Candidate) => source * sites.length + target;
  const paired = new Set(candidates.map(pairOf));
  for (const candidate of [...underReport(view), ...underLatest(view)]) {
    if (paired.size < paired.add(pairOf(candidate)).size) candidates.push(candidate);
  }
  return candidates;
}

const isProcedure = ({ mention }: Site) => mention.kind === "event" && mention.domain === "procedure";

/** A report names its procedure once, and tells the steps and findings far below. */
function underReport({ sites, topics, analysed }: NoteView): Candidate[] {
  const names = (site: Site) => isProcedure(site) && (topics[site.sentence] === REPORT_TOPICS[0] || site.sentence < 2);
  const source = sites.findIndex(names);
  if (source < 0 || analysed.style) return [];
  return sites.flatMap(({ isTime, sentence }, target) =>
    !isTime && sentence > sites[source]!.sentence && REPORT_TOPICS.includes(topics[sentence]!)
      ? { source, target, frame: "report" }
      : [],
  );
}

/** A test's findings and a day's events run on for some sentences, until the next test or date. */
function underLatest({ sites, analysed: { sentences } }: NoteView): Candidate[] {
  const opens = [
    (site: Site) =>
      (isProcedure(site) && site.rank <= 1) || (!site.isTime && site.rank <= 1 && LOOKS.includes(site.kind)),
    ({ mention }: Site) => mention.kind === "time" && mention.class === "DATE" && mention.period !== undefined,
  ];
  return opens.flatMap((isOpening) => {
    let source = -1;
    return sites.flatMap((site, target): Candidate[] => {
      const [latest, opener] = [source, sites[source]];
      if (isOpening(site)) source = target;
      if (!opener || site.isTime || opener.sentence === site.sentence || (source === target && !opener.isTime))
        return [];
      const isNear =
        site.sentence - opener.sentence <= MOST_SENTENCES_AFTER &&
        sentences[site.sentence]!.paragraph === sentences[opener.sentence]!.paragraph &&
        sentences[site.sentence]!.section === sentences[opener.sentence]!.section;
      return isNear ? [{ source: latest, target, frame: "latest" }] : [];
    });
  });
}

/** The other pairs within 30 tokens would double the work, and give under 2% of the links that are found. */
function mayLink(a: Site, b: Site, mentionsApart: number): boolean {
  if (a.sentence !== b.sentence) return leads(a) && leads(b);
  if (b.first - a.last > SENTENCE_WINDOW) return false;
  return mentionsApart <= NEAR_MENTIONS || a.isTime || b.isTime || leads(a) || leads(b);
}

const leads = (site: Site) => !site.isTime && (site.rank === 0 || site.isMain);

/** An opener in a heading reaches to the end of its section, any other to the end of its paragraph. */
function eventsUnder(view: NoteView, index: number): number[] {
  const { sites, analysed } = view;
  const opener = sites[index]!;
  if (!isOpener(view, opener)) return [];
  const { section, paragraph, endToken } = analysed.sentences[opener.sentence]!;
  // A date on a line of its own heads the next paragraph, even after a blank line.
  const standsAlone = opener.isTime && endToken - opener.last <= 2;
  const lastParagraph = (standsAlone && analysed.sentences[opener.sentence + 1]?.paragraph) || paragraph;
  const events: number[] = [];
  for (let target = index + 1; target < Math.min(sites.length, index + MOST_UNDER_OPENER); target++) {
    const site = sites[target]!;
    if (site.sentence === opener.sentence) continue;
    const here = analysed.sentences[site.sentence]!;
    if (isInHeading(view, opener) ? here.section !== section : here.paragraph > lastParagraph) break;
    if (isOpener(view, site) && (site.isTime || !opener.isTime)) break;
    if (!site.isTime) events.push(target);
  }
  return events;
}

/** A date that starts a line or is in a heading, or an examination or test that leads its sentence. */
function isOpener(view: NoteView, site: Site): boolean {
  const { mention, first, sentence } = site;
  if (mention.kind === "event") return site.rank === 0 && LOOKS.includes(site.kind);
  if (mention.class !== "DATE" && mention.class !== "TIME") return false;
  const opensLine =
    view.lineOf[sentence] === sentence && first - view.analysed.sentences[sentence]!.firstToken <= LONGEST_LEAD_IN;
  return opensLine || isInHeading(view, site);
}

function isInHeading({ analysed }: NoteView, { mention, sentence }: Site): boolean {
  return mention.end <= (analysed.sections[analysed.sentences[sentence]!.section]?.heading.end ?? 0);
}
