import {
  after,
  anyOf,
  FIGURES,
  NUMBER_END,
  NUMBER_START,
  notAfter,
  notBefore,
  type TimeGrammar,
  YEAR,
} from "../timeGrammar.ts";
import { CUES, ONES, ORDINALS, TEENS, TENS, UNITS, WORDS } from "./timeWords.ts";

const number = `(?:${NUMBER_START}\\d{1,3}(?:\\.\\d\\d?)?|${anyOf(TENS)}(?:[ -]${anyOf(ONES)})?|${anyOf(ONES, TEENS)})`;
const ordinal = `(?:\\d\\d? ?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?${anyOf(ORDINALS)})`;
const about =
  "(?:(?<about>(?:about|approximately|approx\\.?|around|roughly|nearly|almost|close to|~) ?)|" +
  "(?<about>(?:a little|just) (?:more than|less than|over|under) )|(?<more>more than |at least )|(?<less>less than ))?";
const count = `(?:(?<count>${number})(?:(?: ?- ?|[ -](?:to|or)[ -]?)(?<upTo>${number}))?\\+?|(?<count>${anyOf(WORDS.looseCounts)}|half an?|1/2|an?(?= )))`;
const unit = `(?<unit>${anyOf(UNITS)}|(?<=\\d ?)[hdwy](?![/.&-][a-z]))`;
const half = "(?<half> and a half| 1/2)?";
const amount =
  `${count}${half}(?: more| additional| consecutive| full| \\(\\d\\d?\\))?(?:[ -]|(?<=\\d))${unit}` +
  `(?:(?<half> and a half)|(?<about> or so)| or (?<upTo>two)|,?(?: and)? (?<extraCount>${number}) ?(?<extraUnit>months?|days?|minutes?))?`;
const length = about + amount;
/** British shorthand: 3/7 is three days, 6/52 six weeks and 3/12 three months. */
const fraction = "(?<count>\\d\\d?)(?<unit>/(?:7|52|12))(?![/.]\\d)";

const month = `(?<month>${anyOf(WORDS.months)})`;
/** After a month in full, a stop ends the sentence: "due in March. Second dose". */
const abbreviationStop = "(?:(?<=\\b(?:[a-z]{3}|sept))(?<!may)\\.)?";
const fullMonth = "(?<month>january|february|april|june|july|august|september|october|november|december)";
const day = `${NUMBER_START}(?<day>${ordinal}|\\d\\d?)`;
const year = `(?:${YEAR}|'(?<year>\\d\\d))${notBefore("mg|mcg|ml|cc|units?|iu|hours|hrs")}`;
const andYear = `(?:(?:\\.?,? ?|\\.? of )${year}|,?(?: of)? (?<side>last|this|next) (?<unit>year))`;
const weekday = "(?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)";
const onWeekday = `(?:${anyOf(WORDS.weekdays)}\\.?,? (?:the )?)?`;
const side = "(?<side>this past|this coming|last|this|next)";
const edge = "(?:(?<edge>early|mid|late)[ -](?:in )?|(?:the )?(?<edge>beginning|start|middle|end) of )";
const season = `(?<season>${anyOf(WORDS.seasons)})`;
const dayPart = "(?<dayPart>morning|afternoon|evening|night)";
const meridiem = "(?<meridiem>[ap]m|[ap]\\.m\\.?)";
const datePreposition = "in|since|until|till|from|to|through|by|during|of|for|between|and|around|before|after";
const notCounting = `${NUMBER_END}${notBefore(`${anyOf(UNITS)}|mg|mcg|ml|units?|times|tablets?|[ap]m`)}`;

const times = `(?:(?:once|twice|thrice)(?: (?:or|to) twice)?|(?:${number}(?:(?:-| to | or )${number})?|a few|several)[ -]?(?:times?|x)|x ?\\d)`;
const postop = "(?<surgery>post(?: - |[ -])?op(?:erative(?:ly)?|eration)?)";
const notAnAge = `${notBefore("old|olds|of age")}(?!/o| o\\b)`;
const gestation = "(?='?(?: of)? (?:gestation(?:al)?|pregnan(?:t|cy)|amenorrho?ea|ega|ga)\\b)";

export const ENGLISH_TIME: TimeGrammar = {
  words: WORDS,
  cues: CUES,
  countsFromOne: true,
  patterns: {
    date: [
      ...FIGURES.date,
      `${onWeekday}${month}${abbreviationStop} ?(?:the )?${day}(?:${andYear}|${notCounting})`,
      `${onWeekday}(?:the (?=\\w+ of))?${day}(?: of | |-)?${month}(?:${andYear}|(?<!may|dec|mar)|(?<=\\b(?:on|since|from|to|until|of) .{3,9})|(?![ a-z]))`,
      `${day}(?:[-/]${month}[-/]|${month})(?<year>(?:19|20)?\\d\\d)`,
      `${month}[-/]${day}[-/](?<year>(?:19|20)?\\d\\d)`,
      `${edge}?(?:the month of )?${month}(?:${andYear}|[-/]${YEAR})`,
      `${edge}?(?:${side} |the month of )?${fullMonth}`,
      `(?:${edge}|(?<side>last|next) |${after(datePreposition)})${month}${notBefore("be|have|not|need|also|take|use|require")}(?<!(?:and|to|of|for) (?:may|mar|dec))`,
      `${month}(?=(?: ?- ?| (?:to|through|and) )${anyOf(WORDS.months)}\\b)`,
      // The ends of a range that share a month: 3-7 May, May 3-7.
      `${day}(?=(?: ?- ?| (?:to|through|and) (?:the )?)\\d\\d?(?:st|nd|rd|th)?(?: of)? ${anyOf(WORDS.months)}\\b)`,
      `(?=\\d)(?<=\\b${anyOf(WORDS.months)}\\.? \\d\\d?(?:st|nd|rd|th)?(?: ?- ?| (?:to|through|and) ))${day}(?:,? ${YEAR}|${notCounting}(?! ${anyOf(WORDS.months)}\\b))`,
      `${after("on|since|until")}the (?<day>\\d\\d?(?:st|nd|rd|th))(?=[.,;)]|$| (?:at|he|she|with|for)\\b)`,
      `(?:${edge}(?:the year )?|the year )${YEAR}`,
      `(?<=[a-z,] \\(?')(?<year>\\d\\d)(?!['"s])`,
      `(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?:the )?(?<day>\\d\\d?(?:st|nd|rd|th))`,
      `(?:the )?${edge}?(?:(?<decade>(?:19|20)\\d0)|(?<=\\bin the (?:\\w{3,5}.)?')(?<decade>[5-9]0))'?s`,
      `(?:the )?${edge}?${season}(?: of)? ${year}`,
      `(?:${side} |${after("in|over|during|since|until|of")}the (?=spring|summer|autumn|winter)|${after("in")}the |${edge})${season}(?<!this fall)`,
      `(?:q(?<quarter>[1-4])|the (?<quarter>${ordinal}) quarter of) ${YEAR}`,
      `(?<holiday>${anyOf(WORDS.holidays)})(?: ${YEAR})?${notBefore("disease|factor|tree")}`,
      `(?:${side} )?${weekday}(?: (?:of )?(?<side>last|this|next) (?<unit>week))?`,
      `(?:${edge}|earlier |later )?${notAfter("the|his|their")}${side} (?<unit>week|month|year)${notBefore("of")}`,
      `(?:the )?(?<edge>beginning|start|middle|end) of the (?<unit>week|month|year)`,
      `(?:${side}|${after("over|during|since")}the(?: (?<side>past|last))?) (?<weekend>weekend)`,
      "(?:earlier |later )?(?<nearDay>today|yesterday|tomorrow|(?:the )?day (?:before yesterday|after tomorrow))",
      `(?:earlier |early |later |late )?(?:(?<nearDay>this) (?<dayPart>morning|afternoon|evening|[ap]m|[ap]\\.m\\.?)|(?<nearDay>last) (?<dayPart>night|evening)|(?<nearDay>(?<dayPart>tonight)))`,
    ],
    bareDate: FIGURES.bareDate,
    clock: [
      `${NUMBER_START}(?<hour>\\d\\d?)(?:[:.](?<minute>\\d\\d)(?::\\d\\d)?)? ?${meridiem}`,
      `${NUMBER_START}(?<hour>\\d\\d|\\d(?<=(?:\\bat|\\baround|\\babout|\\d|@) ?\\d)):(?<minute>[0-5]\\d)(?::\\d\\d)?(?: ?(?:hours|hrs|h))?`,
      `(?<hour>[01]\\d|2[0-3])(?<minute>[0-5]\\d)(?: ?(?:hours|hrs)|(?<=(?:\\bat |@ ?)0\\d{3}|[/-]\\d{2,4} (?:at )?\\d{4}))`,
      `(?<hour>${number})(?::(?<minute>\\d\\d))?(?: o'clock)? (?:in the|at) ${dayPart}(?<=\\b(?:at|around|about) .{8,32})`,
      "(?:12 )?(?<hour>noon|midday|midnight)",
      `(?:${after("in|during|on")}the (?:early |late |middle of the )?|${after("at")}|(?<=(?:day|tomorrow|\\d) ))${dayPart}${notBefore("sweats?|stiffness|sickness")}`,
    ],
    shift: [
      `(?:(?<more>over )|${about})${amount} (?<side>ago|back${notBefore("pain|ache|surgery|injury")})`,
      `(?<units>days|weeks|months|years|decades) (?<side>ago)`,
      `${fraction} (?<side>ago)`,
      `${length} (?<side>from) (?:now|today)`,
    ],
    futureShift: [
      `(?<side>in) ${fraction}`,
      `${notAfter("times?|once|twice|pounds|lbs|kg|episodes|not|worst")}(?<side>in) (?:another )?${length}(?:'s?(?: time)?| time)?${notAnAge}${notBefore("history|period|intervals?|of")}(?<!a second)`,
      `${after("rtc|f/u|follow[ -]up|return|recheck|return to clinic")}${length}${notBefore("after|later|post")}`,
    ],
    offset: [
      `${notAfter("for|the")}${length} (?<side>later|earlier|previously|afterwards?|thereafter|beforehand|prior|before|after)`,
      `${notAfter("for|the")}${length} (?<side>after|before|following|(?:status )?post|s/p|out from|into|prior(?= to ))(?<named>)(?=[ -](?!that|this[,.]|which)[a-z\\d])`,
      `${length} (?<side>pta)(?<admission>)`,
      `${notAfter("for|a")}${length} ${postop}`,
      `${count} ${postop} ${unit}`,
      `${after("on|by|,")}(?<side>next) (?<unit>day)`,
      `the (?<side>following|next|previous|preceding|same) (?<unit>day|(?<dayPart>morning|evening|night|afternoon))`,
      `the (?<side>following|previous|same) (?<unit>week|month|year)`,
      `(?:later )?(?<side>that) (?:same )?(?<unit>day|year|(?<dayPart>morning|evening|night|afternoon))`,
      `the (?<unit>day|week|(?<dayPart>morning|evening|night)) (?:(?<side>before|after|prior(?= to ))(?<named>)(?= [a-z])|(?<side>before|after|prior))`,
      `the (?<unit>day|(?<dayPart>morning|evening|night))(?<named>)(?= of (?:the |her |his )?(?:admission|surgery|discharge|presentation|procedure|operation))`,
      `${after("at|since|by|until|around")}(?<side>that|which) (?:time|point)`,
      `${after("since|until")}then`,
    ],
    dayCount: [
      `(?:(?<surgery>pod)|${postop} (?<unit>day|week|month)|(?<admission>hd|hospital day))(?: ?#|:| no\\.| number|-)? ?(?<count>\\d{1,3}|${number})${notCounting}`,
      `(?:the )?(?<count>${ordinal}) ?(?:${postop}[ -]|(?<admission>hospital) )(?<unit>day|week|month)`,
      `(?:the )?(?<count>${ordinal}) (?<unit>day)(?: ${postop}|(?<named>)(?= (?:of|after|following) )|(?<=\\b(?:on|by|until|from) the .{5,20}))`,
      `${notAfter("per|a|each|every|times|one")}(?<!/)(?<unit>day) ?[#+]? ?(?<count>\\d{1,3}|${number})${notCounting}(?: ${postop}|(?<named>)(?= (?:of|after|post|following|s/p)\\b)|)`,
    ],
    undated: [
      `(?:most |more )?recently|recent|lately|previously|the other day|(?:a )?long(?: time)? ago|${after("in")}the (?:distant |remote )?past`,
      `${after("at|since|until|till|by|from|around|before|after")}(?:(?:the )?age(?: of)? ${number}(?: ${anyOf(UNITS)})?|${about}${amount} (?:of age|old))`,
      `${after("(?:when|since|until) s?he was")}${about}${amount}[ -](?:old|of age)`,
      `${after("since|in|during|from")}(?:early )?(?:childhood|infancy|adolescence|(?:his |her )?teens|(?:his|her) (?:youth|(?:early |late )?[2-8]0'?s))`,
      `${amount}${gestation}|\\d\\d ?(?:\\+ ?[0-6]|[0-6]/7) weeks|\\d\\dw ?[0-6]d`,
    ],
    duration: [
      `(?:${length}|(?<=\\bx)(?<count>\\d\\d?) ?${unit})${notAnAge}(?<!\\bages?d? .{3,12}|refill.{0,40}|\\ba second|\\ba night|\\d ?y)`,
      `x(?<count>\\d\\d?) ?${unit}`,
      `${notAfter("(?:scheduled|planned|booked|set|due) for")}${after("for|x")}${fraction}|${fraction}(?= (?:history|hx)\\b)`,
      `(?:the |these |${after("for|in|over|since|x")})(?<side>last|past|next|coming) ${length}`,
      `(?:the (?<side>last|past|next|coming)|(?<side>past)) (?<unit>hour|day|week|month|year|decade)(?<about> or so)?(?<!next day)`,
      `the (?:first|previous|preceding|following|initial) (?:${length}|(?<units>hours|days?|weeks?|months?|years?)(?<!(?:following|previous|preceding) (?:day|week|month|year)))`,
      `${after("for|only|lasting|over|within")}(?<units>seconds|minutes|hours|days|weeks|months|years|decades)`,
    ],
    frequency: [
      `(?:${about}${times}[ -])?(?<rate>${anyOf(WORDS.rates)})${notBefore("living|activities|life")}`,
      "an? (?<rate>daily|weekly|monthly|yearly|annual) basis",
      `(?:${about}${times}(?: (?:an?|per|each|every) | ?/ ?)|(?:per|each|every) )(?<unit>${anyOf(UNITS)}|morning|evening|afternoon|d)`,
      `${after("mg|mcg|units?|packs?|pills?|tablets?|drinks?|beers?|cigarettes|miles|movements|cups?|glasses|hours|days|minutes|meals")}an? (?<unit>day|night|week|month|year)`,
      `(?<=[a-z] ?/ ?)(?<unit>day|d|week|wk|month)(?<!\\b[a-z]/d)`,
      `(?:${times} )?(?:every |q\\.? ?)(?:${amount}|(?<count>other) ${unit})`,
      `(?<count>\\d\\d?)[ -](?<rate>hourly|weekly|monthly)`,
      `(?<count>alternate) (?<unit>days)`,
      `every (?:${weekday}|(?<weekend>weekend))|${weekday}s`,
      "occasional(?:ly)?|sometimes|(?<!how )often|regularly|frequently|at times|every so often|a regular basis|from time to time",
    ],
    present: [
      "(?:right )?now|currently|presently",
      `${after("at")}(?:this (?:time|point(?: in time)?)|(?:the )?present(?: time)?|the moment)`,
    ],
    someWhile: [
      "a (?:little |long )?while|(?:an? )?(?:long|short|brief|extended|prolonged) (?:periods?(?: of time)?|time)",
      `${after("for")}(?:quite )?some time`,
    ],
    quantifier: [
      `(?:twice|(?:${number}|multiple|several|many|a few) (?:times|occasions?))${notBefore("the|normal|higher|upper")}`,
    ],
    perioperative: ["(?:post|pre|intra|peri)[ -]?op(?:erative(?:ly)?)?|post[ -]?partum"],
  },
};
