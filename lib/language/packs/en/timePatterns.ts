import {
  ANY_YEAR,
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
import { STOPS } from "./stopWords.ts";
import { CUES, ONES, ORDINALS, TEENS, TENS, UNITS, WORDS } from "./timeWords.ts";

const number = `(?:${NUMBER_START}\\d{1,3}(?:\\.\\d\\d?)?|${anyOf(TENS)}(?:[ -]${anyOf(ONES)})?|${anyOf(ONES, TEENS)})`;
const ordinal = `(?:\\d\\d? ?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?${anyOf(ORDINALS)})`;
const about =
  "(?:(?<about>(?:about|approximately|approx\\.?|around|roughly|nearly|almost|close to|~) ?)|" +
  "(?<about>(?:a little|just) (?:more than|less than|over|under) )|(?<more>(?:more|greater|longer) than |at least |(?<=\\b(?:for|in|after|of|spend|spent) )over )|(?<less>less than |up to ))?";
const count = `(?:(?<count>${number})(?:(?: ?- ?|(?:[ -]|- )(?:to|or)[ -]?)(?<upTo>${number}))?\\+?|(?<count>${anyOf(WORDS.looseCounts)}|half an?|1/2|an?(?= )))`;
const unit = `(?<unit>${anyOf(UNITS)}|(?<=\\d ?)[hdwy](?![/.&-][a-z]))`;
const half = "(?<half>[ -]and[ -](?:a|one)[ -]half|[ -]1/2)?";
const amount =
  `${count}${half}(?: more| additional| consecutive| full| \\(\\d\\d?\\))?(?:[ -]|(?<=\\d))${unit}` +
  `(?:(?<half> and a half)|(?<about> or so)| or (?<upTo>two)|,?(?: and)? (?<extraCount>${number}) ?(?<extraUnit>months?|days?|minutes?|seconds))?`;
const length = about + amount;
/** British shorthand: 3/7 is three days, 6/52 six weeks and 3/12 three months. */
const fraction = "(?<count>[1-9]\\d?)(?:-(?<upTo>\\d\\d?))?(?<unit>/(?:7|52|12))(?![/.]\\d)";

const month = `(?<month>${anyOf(WORDS.months)})`;
/** After a month in full, a stop ends the sentence: "due in March. Second dose". */
const abbreviationStop = "(?:(?<=\\b(?:[a-z]{3}|sept))(?<!may)\\.)?";
const fullMonth = "(?<month>january|february|april|june|july|august|september|october|november|december)";
const day = `${NUMBER_START}(?<day>${ordinal}|\\d\\d?)`;
const year = `(?:${YEAR}|'(?<year>\\d\\d))${notBefore("mg|mcg|ml|cc|units?|iu|hours|hrs")}`;
const andYear = `(?:(?:\\.? ?,? ?|\\.?,? of )${year}|,?(?: of)? (?<side>last|this|next) (?<unit>year))`;
const weekday = "(?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)";
const onWeekday = `(?:${anyOf(WORDS.weekdays)}\\.?,? (?:the )?)?`;
const side = "(?<side>this past|this coming|last|this|next)";
const edge = "(?:(?<edge>early|mid|late)[ -](?:in )?|(?:the )?(?<edge>beginning|start|middle|end) of )";
const season = `(?<season>${anyOf(WORDS.seasons)})`;
const dayPart = "(?<dayPart>morning|afternoon|evening|night)";
const meridiem = "(?<meridiem>[ap]m|[ap]\\.m\\.?)";
const datePreposition = "in|since|until|till|from|to|through|by|during|of|for|between|and|around|before|after";
const notCounting = `${NUMBER_END}${notBefore(`${anyOf(UNITS)}|mg|mcg|ml|units?|times|tablets?|[ap]m`)}`;

/** Two digits that no day or apostrophe marks as a year: "April of 97", "March 3, 98". */
const shortYear = `(?:\\.? of (?<year>\\d\\d)|\\.?,? (?<year>3[2-9]|[4-9]\\d|0\\d(?<=\\d,? 0\\d)))${notCounting}(?! ?%|-\\w| y/?o)`;
const nth = `(?:the )?(?<nth>${ordinal}|last|latter)`;
const roughly = "(?:(?:about|approximately|around) )?";

const times = `(?:(?:once|twice|thrice)(?: (?:or|to) twice)?|(?:${number}(?:(?:-| to | or )${number})?|a few|several)[ -]?(?:times?|x)|x ?\\d)`;
const postop = "(?<surgery>post(?: - |[ -])?op(?:erative(?:ly)?|eration)?)";
const notAnAge = `${notBefore("old|olds|of age")}(?!/o| o\\b)`;
const gestation = "(?='?(?: of)? (?:gestation(?:al)?|pregnan(?:t|cy)|amenorrho?ea|ega|ga)\\b)";

export const ENGLISH_TIME: TimeGrammar = {
  words: WORDS,
  cues: CUES,
  stops: STOPS,
  countsFromOne: true,
  patterns: {
    date: [
      ...FIGURES.date,
      `${onWeekday}${month}${abbreviationStop} ?(?:the )?${day}(?:${andYear}|(?: in | \\()${YEAR}|${shortYear}|${notCounting})`,
      `${onWeekday}(?:the (?=\\w+ of))?${day}(?: of | |-)?${month}(?:${andYear}|${shortYear}|(?<!may|dec|mar)|(?<=\\b(?:on|since|from|to|until|of) .{3,9})|(?![ a-z]))`,
      `${day}(?:[-/]${month}[-/]|${month})${ANY_YEAR}`,
      `${month}[-/]${day}[-/]${ANY_YEAR}`,
      `${edge}?(?:the month of )?${month}(?:${andYear}|[-/]${YEAR}|(?<!\\bdec|\\bmar)${shortYear})`,
      `${YEAR}(?:[ /-]|, )${month}(?:[ /-]${day}${notCounting}|(?<!may|dec|mar)|(?![ a-z]))(?!\\.?,? ?\\d)`,
      `${nth} (?:${weekday}|(?<stretch>${anyOf(WORDS.stretches)})) (?:of|in) (?:${month}${andYear}?|${YEAR}|${side} (?<unit>month))`,
      `(?<weeksOn>an?|${number}) weeks? (?:(?<side>from|ago)|on) (?:this |last )?(?:${weekday}|(?<nearDay>tomorrow|yesterday))`,
      `(?<weekday>${anyOf(WORDS.weekdays)}),? (?<first>\\d\\d?)/(?<second>\\d\\d?)/${ANY_YEAR}`,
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
      `(?:the )?${edge}?${season}(?:(?: of)? ${year}|(?= of)${shortYear})`,
      `(?:${side} |${after("in|over|during|since|until|of")}the (?=spring|summer|autumn|winter)|${after("in")}the |${edge})${season}(?<!this fall)`,
      `(?:q(?<quarter>[1-4])|the (?<quarter>${ordinal}) quarter of) ${YEAR}`,
      `(?<holiday>${anyOf(WORDS.holidays)})(?: ${YEAR})?${notBefore("disease|factor|tree")}`,
      `(?:${side} )?${weekday}(?: (?:of )?(?<side>last|this|next) (?<unit>week))?`,
      `(?:${edge}|earlier |later )?${notAfter("the|his|their")}${side} (?<unit>week|month|year)${notBefore("of")}`,
      `(?:the )?(?<edge>beginning|start|middle|end) of the (?<unit>week|month|year)`,
      `(?:${side}|${after("over|during|since")}the(?: (?<side>past|last))?) (?<weekend>weekend)`,
      "(?:earlier |later )?(?<nearDay>todays?|yesterday|tomorrow|(?:the )?day (?:before yesterday|after tomorrow))",
      `(?:earlier |early |later |late )?(?:(?<nearDay>this) (?<dayPart>morning|afternoon|evening|[ap]m|[ap]\\.m\\.?)|(?<nearDay>last) (?<dayPart>night|evening)|(?<nearDay>(?<dayPart>tonight|overnight)))`,
    ],
    bareDate: FIGURES.bareDate,
    clock: [
      `${roughly}${NUMBER_START}(?<hour>\\d\\d?)(?:[:.](?<minute>\\d\\d)(?::\\d\\d)?)? ?${meridiem}`,
      `${NUMBER_START}(?<hour>\\d\\d|\\d(?<=(?:\\bat|\\baround|\\babout|\\d|@) ?\\d)):(?<minute>[0-5]\\d)(?::\\d\\d)?(?: ?(?:hours|hrs|h))?`,
      `(?<hour>[01]\\d|2[0-3])(?<minute>[0-5]\\d)(?: ?(?:hours|hrs)|(?<=(?:\\bat |@ ?)0\\d{3}|[/-]\\d{2,4} (?:at )?\\d{4}))`,
      `${roughly}(?<hour>${number})(?::(?<minute>\\d\\d))?(?: o'clock| [ap]\\.?m\\.?)? (?:in the|at) ${dayPart}(?<=\\b(?:at|around|about|since) .{8,46})`,
      `${after("in|in the|mg|units|tomorrow")}(?<dayPart>[ap]\\.m\\.|am)`,
      "(?:12 )?(?<hour>noon|midday|midnight)(?! meal)",
      `(?:${after("in|during|on")}the (?:early |late |middle of the )?|${after("at")}|(?<=(?:day|tomorrow|\\d) ))${dayPart}${notBefore("sweats?|stiffness|sickness|snack")}`,
    ],
    shift: [
      `(?:(?<more>over )|${about})${amount} (?<side>ago|back${notBefore("pain|ache|surgery|injury")})`,
      `(?<units>days|weeks|months|years|decades) (?<side>ago)`,
      `${fraction}(?: hx)? (?<side>ago)`,
      `${length} (?<side>from) (?:now|today)`,
    ],
    futureShift: [
      `(?<side>in) ${fraction}`,
      `${notAfter("times?|once|twice|pounds|lbs|kg|episodes|not|worst")}(?<side>in) (?:another |a matter of )?${length}(?:'s?(?: time)?| time| from now)?${notAnAge}${notBefore("history|period|intervals?|of")}(?<!a second)`,
      `${after("rtc|f/u|follow[ -]up|return|recheck|return to clinic")}${length}${notBefore("after|later|post")}`,
    ],
    offset: [
      `${notAfter("for|the")}${length} (?<side>later|earlier|previous(?:ly)?|afterwards?|thereafter|beforehand|prior|before|after)`,
      `${notAfter("for|the")}${length} (?<side>after|before|following|(?:status )?post|s/p|out from|into|prior(?= to ))(?<named>)(?=[ -](?!that|this[,.]|which|op|partum)[a-z\\d])`,
      `${length} (?<side>pta)(?<admission>)`,
      `${notAfter("for|a")}${length} ${postop}`,
      `${count} ${postop} ${unit}`,
      `${after("on|by|,")}(?<side>next) (?<unit>day)`,
      `the (?<side>following|next|previous|preceding|same) (?<unit>day|(?<dayPart>morning|evening|night|afternoon))`,
      `the (?<side>following|previous|same) (?<unit>week|month|year)`,
      `(?:later )?(?<side>that) (?:same )?(?<unit>day|year|(?<dayPart>morning|evening|night|afternoon))`,
      `the (?<unit>day|week|(?<dayPart>morning|evening|night)) (?:(?<side>before|after|prior(?= to ))(?<named>)(?= [a-z])|(?<side>before|after|prior))`,
      `the (?<unit>day|(?<dayPart>morning|evening|night))(?<named>)(?= of (?:the |her |his )?(?:admission|surgery|discharge|presentation|procedure|operation))`,
      `${after("at|since|by|until|around")}(?:(?<side>that) (?:time|point)|(?<side>the) time(?=[.,]| was))`,
      `${after("since|until")}then`,
    ],
    dayCount: [
      `(?:(?<surgery>pod)|${postop} (?<unit>day|week|month)|(?<admission>hd|hospital day))(?: ?#|:| no\\.| number|-)? ?(?<count>\\d{1,3}|${number})${notCounting}`,
      `(?:the )?(?<count>${ordinal}) ?(?:${postop}[ -]|(?<admission>hospital) )(?<unit>day|week|month)`,
      `(?:the )?(?<count>${ordinal}) (?<unit>day)(?: ${postop}|(?<named>)(?= (?:of|after|following) )|(?<=\\b(?:on|by|until|from) the .{5,20}))`,
      `${notAfter("per|a|each|every|times|one")}(?<!/)(?<unit>day) ?[#+]? ?(?<count>\\d{1,3}|${number})${notCounting}(?: ${postop}|(?<named>)(?= (?:of|after|post|following|s/p)\\b)|)`,
    ],
    undated: [
      `(?:most |more )?recently|lately|the other day|(?:a )?long(?: time)? ago|a later date`,
      `${notAfter("most|no")}recent(?: (?:days|weeks|months|years))?${notBefore("memory|and remote")}`,
      `${notAfter("as|a|the")}previously${notBefore("healthy|described|mentioned|dictated|stated")}`,
      `${after("in")}(?:the (?:distant |remote |recent |near )?)?(?:past|future)${notBefore("medical|surgical")}`,
      `${after("at|since|until|till|by|from|around|before|after")}(?:(?:the )?age(?: of)? ${number}(?: ${anyOf(UNITS)})?|${about}${amount} (?:of age|old))`,
      `(?<=(?:\\b(?:died|repair|mi|cancer|stroke|\\w+ectomy),?|[a-z]{4},) )age \\d\\d?(?: ${anyOf(UNITS)})?${NUMBER_END}(?<!(?:male|man|patient), .{5,14})`,
      `${after("as|(?:when|since) s?he was")}an? (?:young )?(?:child|infant|baby|toddler|kid|teen(?:ager)?|adolescent|adult|boy|girl)`,
      `${after("(?:when|since|until) s?he was")}${about}${amount}[ -](?:old|of age)`,
      `${after("since|in|during|from")}(?:early )?(?:childhood|infancy|(?<=since )birth|adolescence|(?:his |her )?teens|(?:his|her) (?:youth|(?:early |late )?[2-8]0'?s))`,
      `${amount}${gestation}|\\d\\d ?(?:\\+ ?[0-6]|(?:and )?[0-6]/7(?:th)?) weeks|\\d\\dw ?[0-6]d`,
    ],
    duration: [
      `(?:${length}|(?<=\\bx)(?<count>\\d\\d?) ?${unit})${notAnAge}${notBefore("sized?|walk|preemie|postprandial")}(?!, \\d+-month-old)(?<!\\b(?:ages?d?|pt|ptt|prothrombin time) .{3,14}|/\\d+ sec|\\bex-.{6,9}|refill.{0,40}|\\ba second|\\ba night|\\d ?y)`,
      `x(?<count>\\d\\d?) ?${unit}`,
      `${notAfter("(?:scheduled|planned|booked|set|due) for")}${after("for|x")}${fraction}|${fraction}(?= (?:history|hx|h/o|course)\\b)`,
      `(?:the |these |${after("for|in|over|since|x")})(?<side>last|past|next|coming|ensuing) (?:${length}|${fraction})`,
      `(?:the (?<side>last|past|next|coming)|(?<side>past)) (?<unit>hour|day|week|month|year|decade)(?<about> or so)?(?<!next day)`,
      `the (?:first|previous|preceding|following|initial) (?:${length}|(?<units>hours|days?|weeks?|months?|years?)(?<!(?:following|previous|preceding) (?:day|week|month|year)))`,
      `${after("for|only|lasting|over|within")}(?<units>seconds|minutes|hours|days|weeks|months|years|decades)`,
    ],
    frequency: [
      `(?:${about}${times}[ -])?(?<rate>${anyOf(WORDS.rates)})${notBefore("living|activities|life|snack")}`,
      `(?:${about}${times}(?: (?:an?|per|each|every) | ?/ ?)|(?:one|several) a |(?:${count} days )?(?:per|each|every) |q\\.? )(?<unit>${anyOf(UNITS)}|morning|evening|afternoon|d)(?<!per (?:min|minute|second|hour))`,
      `${after("mg|mcg|units?|packs?|pills?|tablets?|drinks?|beers?|cigarettes|miles|movements|cups?|glasses|hours|days|minutes|meals")}an? (?<unit>day|night|week|month|year)`,
      `(?<=[a-z] ?/ ?)(?<unit>day|d|week|wk|month)(?<!\\b[a-z]/d)`,
      `(?:${times} )?(?:every |q\\.? ?)(?:${amount}(?:(?<=\\bq\\..{1,6}h)\\.)?|(?<count>other) ${unit})`,
      `(?<count>\\d\\d?)[ -](?<rate>hourly|weekly|monthly)`,
      `(?<count>alternate) (?<unit>days)`,
      `every (?:${weekday}|(?<weekend>weekend))|${weekday}s(?:(?:,|,? and) [a-z]{3,6}days){0,6}`,
      "every so often|from time to time|most days",
    ],
    present: [
      "(?:right )?now|currently|presently",
      `${after("at")}(?:this (?:time|moment|point(?: (?:in|of) time)?)|(?:the )?present(?: time)?|the moment|the current time)`,
    ],
    someWhile: [
      "a (?:little |long )?while|(?:an? )?(?:long|short|brief|extended|prolonged) (?:periods?(?: of time)?|time)",
      `${after("for")}(?:quite )?some time`,
    ],
    quantifier: [
      `(?:twice|(?:${number}|multiple|several|many|a few) (?:times|occasions?))${notBefore("the|normal|higher|upper")}`,
      `${notAfter("oriented|orientated|o|ox|alert|extremities|\\d|[cm]m")}(?<=[a-z.] )x ?[1-9]${NUMBER_END}(?= ?[.,;)(]|$| (?!x|[cm]m|${anyOf(UNITS)})[a-z])`,
    ],
    perioperative: [
      `(?:post|pre|intra|peri)[ -]?op(?:erative(?:ly)?)?(?! (?:diagnos[ie]s|dx|findings:|plan:))`,
      "(?:post[ -]?(?:partum|procedure|transplant)|pre[ -]?(?:procedure|transplant|pregnancy))(?! diagnos)",
    ],
  },
};
