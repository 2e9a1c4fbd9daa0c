import type { RecordWords } from "../recordWords.ts";
import { wordSet } from "../wordLists.ts";

const OLD = String.raw`(?:[- ]?old\b|[- ]?y\.?/?o\b\.?)`;
const PERSON = "(?:wo)?man|(?:fe)?male|lady|gentleman|girl|boy";

const sexes = (field: string, noun: string, letter: string, title: string, pronoun: string) => [
  new RegExp(String.raw`\b(?:sex|gender)[ .:=|\t]+(?:${field})\b`, "g"),
  new RegExp(
    String.raw`${OLD},? ?(?:(?:[a-z-]+,? ){0,4}(?:${noun})|[wb]?${letter})\b|^\d{2} ?${letter}\b|\b(?:${noun}),? aged? \d`,
    "gm",
  ),
  new RegExp(String.raw`\b(?:${title})\b`, "g"),
  new RegExp(String.raw`\b(?:${pronoun})\b`, "g"),
];
const female = sexes(
  "f|female|woman",
  "woman|female|lady|girl",
  "f",
  String.raw`(?:mrs|miss)\.? [a-z]+|ms\. [a-z]+|she`,
  "her",
);
const male = sexes("m|male|man", "man|male|gentleman|boy", "m", String.raw`mr\. [a-z]+|he`, "his|him");

export const record: RecordWords = {
  search: {
    // Not "a" or "d", which also name vitamins and viruses, nor words that turn a meaning, such as "no".
    functionWords: "an and at for her his in its my of on or s the their to with".split(" "),
    // The look-behinds spare short words, so that "MS" and "M", or "AS" and "A", stay apart.
    plurals: [
      ["^feet$", "foot"],
      ["^teeth$", "tooth"],
      ["(?<=[cl]al)ves$", "f"], // calves
      ["(?<=[eo]m)ata$", "a"], // stomata
      ["(?<=[a-z]{2}it)ides$", "is"], // arthritides
      ["(?<=[a-z]{3})[ei]x(es)?$", "ic"], // varix, varices
      ["(?<=[a-z]{3}n)x$", "g"], // phalanx, phalanges
    ],
    endings: ["(?<!ile)um", "a", "e", "i", "u", "y", "s"],
  },
  sides: {
    both: /\b(?:bilat(?:eral(?:ly)?)?|both|b\/l|(?:left|right) and (?:left|right))\b/i,
    left: /\b(?:[Ll]eft|LEFT|[Ll]t|L(?= [A-Za-z])|L[UL][ELQ])\b/,
    right: /\b(?:[Rr]ight|RIGHT|[Rr]t|R(?= [A-Za-z])|R[ULM][ELQ])\b/,
  },
  beforeSide: /^(?: (?:of|on|in|to) (?:the |his |her )?| \(|,? (?=\w+(?:[.,;\n]|$)))/i,
  towards: wordSet("to into towards over"),
  history:
    /\b(?:(?:past|medical|surgical|oncologic(?:al)?|oncology|treatment) history|pmhx?|psh|history of(?! (?:the )?present)|h\/o|hx of|s\/p|status post|(?:was|were) treated|received|previous(?:ly)?|former(?:ly)?|in the past)\b/i,
  aspectWords: wordSet(`
    complete completed completes completing completion finish finished finishes stop stopped stops stopping
    discontinue discontinued discontinuing discontinuation hold held holding quit quits ceased ended resolved resolves
    begin began begun starts starting initiate initiated commenced restart restarted resume resumed
    continue continued continues continuing`),
  patient: {
    ages: [
      /\b(?<count>\d{1,2})[- ]years?,?[- ](?:and )?\d{1,2}[- ]months?[- ]old\b/g,
      /(?<![\d./])(?<count>\d{1,3})(?:-1\/2|\.5)?[- ]?(?:years?|yrs?|y|(?<months>months?|mos?)|(?<weeks>weeks?|wks?)|(?<days>days?))[- ]old\b(?! (?:history|h\/o|hx|wound|injury|fracture|scar|burn|lesion|rash|infarct|laceration|bite|graft))/g,
      /(?<![\d./])(?<count>\d{1,3})[- ]?(?:y\.?\/?o(?:[mf])?\b|years of age\b(?<=\bis (?:now )?\d+ years of age))/g,
      /(?:^|[\t|;,] ?| {2})age *[:=|\t] *(?<count>\d{1,3})\b(?: ?(?:(?<months>mo)|(?<weeks>w[ek])|(?<days>day)))?/gm,
      new RegExp(String.raw`\b(?:${PERSON}|patient),? aged? (?<count>\d{1,3})\b(?! ?(?:mo|w[ek]|day))`, "g"),
      /^(?<count>\d{2}) ?[mf]\b(?= with| w\/| presents| p\/w|,)/gm,
    ],
    born: /\b(?:d\.?o\.?b\b\.?|date of birth|birth ?date|(?:^|(?:patient|he|she) was )born(?: on)?)[ :=|\t.]+/gm,
    sexes: female.map((pattern, rank) => ({ female: pattern, male: male[rank]! })),
    others:
      /\b(?:(?:grand)?(?:mother|father|parent|son|daughter)|mom|mum|dad|sister|brother|sibling|aunt|uncle|cousin|niece|nephew|wife|husband|spouse|partner|(?:girl|boy)?friend|twin|donor|children|kids|family history)s?\b/,
  },
  termColumns: {
    term: "term terms local_term synonym abbreviation alias",
    conceptId: "concept_id concept id code mesh mesh_id",
    name: "name concept_name meaning",
    domain: "domain",
    parents: "parents parent parent_id parent_ids",
    language: "language lang",
  },
};
