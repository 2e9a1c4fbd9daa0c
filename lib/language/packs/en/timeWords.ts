import { numbered, type TimeCues, type TimeWords, type WordTable } from "../timeGrammar.ts";

export const ONES = numbered(1, "one, two, three, four, five, six, seven, eight, nine");
export const TEENS = numbered(
  10,
  "ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen",
);
export const TENS = { twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90 };
export const ORDINALS: WordTable<number> = {
  ...numbered(1, "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth"),
  ...numbered(13, "thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth"),
  thirtieth: 30,
};

export const UNITS: TimeWords["units"] = {
  "second|seconds|sec|secs": ["second", 1],
  "minute|minutes|min|mins": ["minute", 1],
  "hour|hours|hr|hrs": ["hour", 1],
  "day|days|night|nights": ["day", 1],
  "week|weeks|wk|wks": ["week", 1],
  "fortnight|fortnights": ["week", 2],
  "month|months|mo|mos|mth|mths": ["month", 1],
  "year|years|yr|yrs": ["year", 1],
  "decade|decades": ["year", 10],
};

export const WORDS: TimeWords = {
  numbers: { ...ONES, ...TEENS, ...TENS, ...ORDINALS, "a|an": 1, "other|alternate": 2, "half a|half an|1/2": 0.5 },
  looseCounts: {
    "a couple of|a couple|couple of|couple": [2, 2],
    "a few|few": [2, 5],
    "several|some": [2, 9],
    "many|a number of|multiple": [3, Infinity],
  },
  units: {
    ...UNITS,
    h: ["hour", 1],
    "d|/7|morning|evening|afternoon": ["day", 1],
    "w|/52": ["week", 1],
    "/12": ["month", 1],
    y: ["year", 1],
  },
  months: numbered(
    1,
    `january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, september|sept|sep,
    october|oct, november|nov, december|dec`,
  ),
  weekdays: numbered(
    1,
    "monday|mon, tuesday|tues|tue, wednesday|wed, thursday|thurs|thur|thu, friday|fri, saturday|sat, sunday|sun",
  ),
  seasons: { spring: "SP", summer: "SU", "fall|autumn": "FA", winter: "WI" },
  holidays: {
    "christmas|christmas day|xmas": [12, 25],
    "christmas eve": [12, 24],
    "new year's eve": [12, 31],
    "new year's day|new year's": [1, 1],
    halloween: [10, 31],
  },
  stretches: { week: 7, "two weeks|fortnight": 14, half: 15 },
  nearDays: {
    "the day before yesterday|day before yesterday": -2,
    "yesterday|last": -1,
    "today|todays|this|tonight|overnight": 0,
    tomorrow: 1,
    "the day after tomorrow|day after tomorrow": 2,
  },
  sides: {
    "last|latter|past|this past|previous|preceding|prior|before|earlier|previously|ago|back|pta|beforehand": -1,
    "this|same|that|the|current": 0,
    "next|coming|this coming|upcoming|following|subsequent|ensuing|after|later|afterwards|afterward|thereafter": 1,
    "post|status post|s/p|out from|into|since|from|in": 1,
  },
  edges: { "early|beginning|start": -1, "mid|middle": 0, "late|end": 1 },
  dayParts: {
    "morning|am|a.m.|a.m": "MO",
    "afternoon|pm|p.m.|p.m": "AF",
    evening: "EV",
    "night|tonight|overnight": "NI",
  },
  hours: { "noon|midday": 12, midnight: 0 },
  rates: {
    hourly: "PT1H",
    "daily|nightly|everyday|qd|q.d.|qday|qdaily|qhs|q.h.s.|qam|q.a.m.|qpm|q.p.m.|q.d|bedtime": "P1D",
    "bid|b.i.d.|b.i.d|tid|t.i.d.|t.i.d|qid|q.i.d.|q.i.d|bd|tds|qds": "P1D",
    "qod|q.o.d.": "P2D",
    "weekly|qweek|qwk|weekends|weekdays": "P1W",
    "biweekly|fortnightly": "P2W",
    monthly: "P1M",
    quarterly: "P3M",
    "semiannual|semiannually": "P6M",
    "yearly|annual|annually": "P1Y",
  },
};

export const CUES: TimeCues = {
  dayAndClock: /^(?:,? (?:(?:at|@|around|about|at about|at around|at approximately|on|of|in) )?|, ?| ?@ ?)$/,
  range: /^(?: ?- ?|,? (?:to|through|thru|until|till) (?:the )?)$/,
  list: /^(?: ?[/&] ?|,? (?:and|or) (?:the )?|, )$/,
  surelyDate:
    /\b(?:on|dated?|dos|dob|lmp|edd|since|admitted|discharged|seen|as of|(?:scheduled|booked|planned) for):? $/,
  likelyDate:
    /(?:\b(?:in|from|until|till|through|thru|by|between|before|after|during|around|circa|year|early|late|mid|due|done|started|starting|stopped|diagnosed|dx|quit|cabg|prior to|\w+(?:ectomy|otomy|plasty|scopy))|\b(?:19|20)\d\d(?: to| and| or|,| ?-)) ?$/,
  monthFollows: /\b(?:in|early|late|mid|(?:beginning|middle|end) of)[ -]$/,
  withinYear: /^(?:[,:]| -|,? (?:on|in)(?: the)?) $/,
  nameBefore: /\b(?:suite|ste\.?|apt\.?|apartment|box|route|highway|(?:drives|drove|driving|owns) (?:an?|his|her)) $/,
  nameAfter:
    /^ (?:(?:(?!(?:an?|the|in|on|at|to|of|and|s?he|while|when|after|with|by|from)\b)[a-z.]+ ){1,3}(?:street|st\.?,|avenue|ave|road|rd|boulevard|blvd|lane|parkway|highway)|ford|chevy|chevrolet|toyota|honda|nissan|dodge|jeep|buick|bmw|audi|volvo|subaru|mazda|hyundai|kia|volkswagen|vw|mercedes|harley|sedan|pickup|suv)(?![a-z])(?! (?:traffic|accident))/,
  yearFollows: /\b(?:in|since) $/,
  valueFollows: /\b(?:at|to) $/,
  measurement:
    /\b(?:pain|(?:day|cycle|week)(?= $)|scores?|scored|scale|rate[sd]?|rating|severity|intensity|grade|murmur|strength|power|motor|reflex(?:es)?|pulses?|bp|pressure|vision|acuity|va|apgars?|gcs|mmse|moca|gleason|tit(?:er|re)s?|ana|rpr|dilution|ratio|nodes|cores|bottles|mrn|id|no|number|account|acct|ref|lot|room|suite|ext|phone|tel|fax|pager|code|hgb|hb|hct(?!,)|h[/&]h|pupils|bun|cr|inr|wbc|anc|count|platelets?|plt|ck|cpk|ldh|bnp|ast|alt|lipase|amylase|ferritin|dimer|hcg|level|load|weight|output|volume|dose|settings?|bipap|version)\b[^.;\n]{0,24}$|[#=<>$] ?$/,
  measured:
    /^ ?(?:%|-?(?:mg|mcg|ug|g|gm|grams?|kg|lbs?|ml|cc|l|iu|ui|u|units?|meq|mmol|ng|pg|cells|copies|mm|mmhg|cm|m|meters|feet|ft|inch(?:es)?|k?cal|calories?|c?gy|hz|steps|hours|hrs|tabs?|tablets?|pills?|caps?|puffs?|packs?|ppd|cups?|tsp|ns|daily|bid|tid|po|strength|pain|murmur|systolic|diastolic|scale|bottles|nodes|cores|patients|cases|of (?:the|a|an|his|her))\b|\/[a-z]|x \d+\.\d)/,
  since: /\bsince (?:the |about |around )?$/,
  until: /\b(?:until|till|up to|through) (?:the |about |around )?$/,
  history:
    /(?<!\b(?:day|week|month|year|hour)s?'?[ -])\b(?:history (?:of|is|includes)|h\/o|hx of|known case of)\b[^;]*$/,
  earlier: /(?:\b(?:status post|history of|prior|previous|known)|\b(?:s\/p|h\/o)) [^.;]*$/,
  birth: /\b(?:dob|d\.o\.b|birth|birth ?date|born)(?: on| in| is)?[ .:(-]*$/,
  lasting: /(?:\b(?:for|lasted|lasting|lasts|total of|x) |\bx)$/,
  soFarBefore:
    /\b(?:since|(?:presented|presents|presenting|admitted) (?:with|after)|(?:has|have|'s|'ve) (?:had|been|felt|noticed|experienced)\b[^.;\n]{0,80} for) $/,
  soFarAfter: /^'?s?[ -](?:history|hx|h\/o|now|duration|of (?:worsening|progressive|increasing))\b/,
  partOf: /^ (?:of|before|prior|after|following)\b/,
  status: /(?:^|[\n.,:(] ?|\b(?:is|now|today|currently|male|female|man|woman|[mf]) )$/,
  future:
    /\b(?:will|shall|going to|scheduled?|planned|plans? (?:to|for|on)|booked|due (?:on|in|for)|to be|should|upcoming|anticipated?|expected|to (?:return|follow|start|begin|see|undergo|have|come|call|repeat))\b|'ll\b/g,
  past: /\b(?:was|were|had|did|underwent|began|fell|ago|s\/p|last seen)\b/g,
  perfect: /^(?:has|have)$/,
  plan: /\b(?:return|rtc|follow[- ]?up|f\/u|recheck|review|r\/v|repeat|appointment|appt|next|plan|start|resume|continue|hold|stop|until|through|due|edd|to do)\b/,
  dosing: /\b(?:mg|mcg|g|ml|units|daily|bid|tid|qid|qd|qhs|po|prn|a day|q ?\d+ ?h)\b\.? (?:for |x ?)?$/,
  onset:
    /^(?:develop(?:ed|s|ing)?|began|begun|started|onset|diagnosed|noticed|appeared|sustained|suffered|initiated|commenced)$/,
  onsetOf: /^(?:of|with|on)$/,
  dayOf: /^of$/,
  otherTime:
    /^(?:after|before|prior|since|following|post|s\/p|history|h\/o|hx|previous|known|old|chronic|then|until|from|despite|[;(])$/,
  surgery:
    /(?:ectom(?:y|ies)|[aeiou]tomy|ostomy|plasty|pexy|rrhaphy|desis)$|^(?:resection|excision|repair|bypass|cabg|transplant(?:ation)?|replacement|fusion|fixation|orif|amputation|c(?:a?esarean|-section)|reconstruction|tka|tha|whipple|turp|tavr|tavi)$/,
  anySurgery: /^(?:surgery|operation|operated|procedure|op)$/,
  admission: /^(?:admission|admitted|admit|readmitted|hospitali[sz](?:ed|ation)|stay)$/,
  visit: /^(?:presentation|presented|presents|presenting|evaluation|visit|consultation|arrival|seen)$/,
  discharge: /^discharged?$/,
  leaving: /^(?:discharged?|home|released)$/,
};
