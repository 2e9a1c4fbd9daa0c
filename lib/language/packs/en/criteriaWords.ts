import type { CriteriaWords } from "../criteriaWords.ts";

const LESS = "(?:less|lower|fewer|younger|smaller|shorter) than|below|under";
const MORE = "(?:more|greater|higher|older|larger|longer) than|above|over|exceed(?:s|ing)?|in excess of";
const MOVES = "(?:(?:falls?|drops?|rises?|remains?|stays?|is still) )?";
const HAS = "(?:has|have|having)";
const TODAY =
  "(?:the )?(?:study )?(?:screening|enroll?ment|inclusion|entry|randomi[sz]ation|(?:signing )?(?:the )?(?:informed )?consent(?: form)?)(?: visit)?";
const BEEN = `(?:${HAS} (?:ever |already |previously )?been |(?:was|were) )?`;

export const criteria: CriteriaWords = {
  cues: {
    unless: "unless|except(?: for)?|excluding|with the exception of|but not(?= in| for| if)",
    but: "but",
    or: "or|nor|and ?/ ?or|(?<=mild |moderate )to(?= moderate| severe)",
    and: "and|as well as|plus|&",
    if: "(?:only )?(?:if|when|whenever|where|once|provided(?: that)?|providing|as long as|while)",
    inCaseOf: "in (?:the )?(?:cases?|event|presence|setting|context) of",
    who: "who|whose|that|in whom|for whom",
    not: "not|never|cannot|(?:do|does|did|is|are|has|have)n't",
    without: "no|without|neither|in the absence of|absence of|free (?:of|from)|lack of|negative for",
    with: `with|${HAS}(?: developed)?|in|among|during|there (?:is|are|was|were|has been)|(?:present(?:s|ing)?|living|diagnosed) with|suffer(?:s|ing)? from
      |affected by|(?<=^when )(?:treating|managing|caring for|working with|assessing(?= (?:a |an )?(?:person|people|patient|adult|child)))|complain(?:s|ing)? of|(?:who )?develops?|diagnosed as having|experienc(?:es?|ing)|reports?|exhibits?|shows?|reveals?|confirms?
      |the (?:patient|person|individual)(?:'s)?|he|she|they|their|his|her`,
    is: "is|are|be|being|been|was|were|do|does|did|must|becomes?|remains?",
    following: `(?:(?:any|all|one|at least one|one or more|either|none) (?:one )?of )?(?:the following|these)
      (?: (?:conditions?|criteria|features?|(?:risk )?factors?|signs?|symptoms?|situations?))?(?: appl(?:y|ies))?(?= ?:|$| (?:is|are) )|(?:any|one) of(?=:?$)`,
    suchAs: "such as|e\\.? ?g\\.?|for example|for instance|including|like",
    present: `taking|takes?|on|receiv(?:es?|ing)|us(?:es?|ing)(?: of)?|(?<=(?:is|are) )(?:used|taken|given)(?=$|[,.;])|users?|(?:being )?treated with|prescribed|current(?:ly)?|ongoing
      |(?:treatment|therapy)(?: with)?|present|occurs?|(?<=(?:is|are) )(?:identified|detected|found|seen)`,
    ever: `(?:(?:past|previous|prior|personal|known) )?(?:medical )?history(?: of)?|previous(?:ly)?|prior(?! to)|past|ever|had|after|following|post-?
      |(?:${HAS} )?(?:undergone|received|taken|suffered|experienced)|underwent|${HAS} been treated with|previously treated with|in the past|before$`,
    stopped: `former|ex-|ex(?= [a-z])|${BEEN}(?:stopped|discontinued|quit|resolved)(?: taking)?`,
    suspected:
      "suspected(?: of having| to have)?|(?:diagnosis or )?(?:clinical )?suspicion of|possible(?= [a-z])|probable|presumed",
    planned: "undergo(?:ing|es)?|(?:scheduled|listed) (?:for|to undergo)|awaiting|planned",
    family: "family history(?: of)?|(?:a )?(?:relative|family member) with",
    allergy: "(?:allerg(?:y|ies|ic)|hypersensitiv(?:e|ity))(?: to)?",
    absent: "absent|ruled out|excluded",
    grade: "(?:stage|grade|class) (?:\\d[a-c]?|i{1,3}|iv|v)(?! ?[-+,/]| (?:or|to|and) )",
    age: "ages?d?(?: of)?",
    old: "-?old|of age|in age",
    within:
      "(?:(?:with)?in|during|over) the (?:past|last|previous|preceding|prior)(?! ?$|[,.;)]| (?:and|or|who) )|within(?: (?:past|last))?|in (?:past|last)",
    lasting: `(?:(?:(?:has|have) )?(?:last(?:s|ed|ing)?|persist(?:s|ed|ing)?|continu(?:es?|ed|ing))(?: for)?|for|of)
      (?= (?:[<>{}\\d]|at least|(?:more|longer|less) than|over|under|a |one|two|three|four|five|six|twelve))|(?:in )?duration`,
    ago: "ago|earlier",
    below: `${MOVES}(?:${LESS})`,
    atMost: `(?:${LESS}) or equal to|equal to or (?:${LESS})|at or below|at most|up to|not? (?:${MORE})`,
    above: `${MOVES}(?:${MORE})`,
    atLeast: `(?:${MORE}) or equal to|equal to or (?:${MORE})|at or above|at least|not? (?:${LESS})|(?:a )?minimum of`,
    orLess: "(?:or|and) (?:less|lower|fewer|younger|below|under)(?! than| \\d)",
    orMore: "(?:or|and) (?:more|greater|higher|older|longer|above|over)(?! than| \\d)",
    between: "between(?: the ages of)?|from(?= \\d)",
    to: "to|through",
    of: "of|for|^(?:(?:for|in) )?(?:the )?management of|(?:for|in) (?:the )?treatment of",
    today: `(?:at|on) (?:the )?(?:(?:time|day) of )?${TODAY}|(?<=(?:days?|weeks?|months?|years?) )(?:prior to|before|of) ${TODAY}`,
    article: "an?|the",
    filler: `any|all|every|either|both|also|already|still|only|known(?: to have)?|established|confirmed|proven|documented|diagnosed|pre-?existing|existing
      |underlying|concomitant|co-?existing|comorbid|(?:a )?(?:clinical )?diagnosis of|evidence of|presence of|episodes? of|an episode
      |serum|plasma|levels?|concentrations?|values?|counts?|scores?|results?|readings?|latest|last|most recent|measured|medications?|drugs?|medicines?
      |of (?:either|any|both|all) (?:sex(?:es)?|genders?|races?|ages?)|inclusive|etc|clinically`,
    preposition: `at|by|from|into|onto|about|against|before|prior to|despite|due to|because of|secondary to|since|until|as|than|via|per
      |towards?|around|requiring|needing|other than|apart from`,
  },
  people: [
    {
      words:
        "patients?|people|persons?|individuals?|those|anyone|everyone|subjects?|participants?|cases|service users?|clients?",
    },
    { words: "wom[ae]n|females?", sex: "female" },
    { words: "m[ae]n|males?", sex: "male" },
    { words: "girls?", sex: "female", below: 18 },
    { words: "boys?", sex: "male", below: 18 },
    { words: "adults?", from: 18 },
    {
      words: "child(?:ren)?(?: (?:and|or) young (?:people|persons?))?|pa?ediatric|minors?|young (?:people|persons?)",
      below: 18,
    },
    { words: "adolescents?|teenagers?", from: 10, below: 20 },
    { words: "infants?|bab(?:y|ies)", below: 1 },
    { words: "neonates?|newborns?", below: 28 / 365 },
    {
      words: "elderly|older(?: adults?|(?= (?:people|persons?|patients?|(?:wo)?m[ae]n)))|geriatric|seniors?",
      from: 65,
    },
  ],
  results: {
    positive: "(?:sero)?positive|pos|\\+ve|reactive|detected|detectable",
    negative: "(?:sero)?negative|neg|-ve|non-?reactive|not detected|undetectable",
    high: "elevated|raised|high|increased",
    low: "low|decreased|reduced",
    normal: "normal|wnl|unremarkable",
    abnormal: "abnormal",
  },
  beforeTimeUnit: "consecutive|completed|full",
  lackingTerm: "non|never|no |afebrile|apyrexial|nkd?a|teetotal",
  endedTerm: "ex-|ex |former|past ",
  never: "never",
  otherwise: "otherwise|in all other (?:cases|situations)|(?:for|in) all other (?:patients|people)",
  unreal: `non-?[a-z]*|pre-?[a-z]*|pseudo[a-z-]*|potential|likely|unlikely|future|expected|anticipated|intended|impending|incipient
    |threatened|false|maternal|paternal|parental|fetal|foetal|passive|second-?hand|[a-z]*-?risk|other|another|further|failed|declined|refused`,
  several:
    "(?<![\\d.,])(?:two|three|four|five|[2-9])(?: or more)?(?: (?!years?|months?|weeks?|days?|hours?)[a-z]+){0,2} of(?: the| these|:|$)",
  narrowing: `severe significant major serious acute chronic new other further additional recurrent recent active persistent worsening
    increased high heavy frequent prolonged uncontrolled focal metastatic distant residual excessive nocturnal exertional`,
  localScales: {},
  actions: {
    against:
      "not|never|no|avoid(?:ed)?|against|contraindicated|withh[oe]ld|[a-z]+n't|cannot|unnecessary|insufficient|harmful",
    stop: "stop(?:ped|ping)?|discontinu(?:e|ed|ing|ation)|withdraw(?:n|al)?|suspend(?:ed)?|cease|hold|held",
    start: "start|give|offer|use|consider|check|measure|monitor|order|arrange|repeat|switch|refer|add|prescribe",
    aside: `instead of|rather than|in (?:preference|addition) to|in place of|before|prior to|after|following|despite|because|during|while|until
      |without|for|to (?:prevent|reduce|treat|avoid|exclude|rule out|detect|assess|confirm|maintain|achieve|keep)|(?:switch|change) from|about`,
    resumes: "should|must|is|are|may|can|then|to|[,;:]",
  },
};
