import type { StopWords } from "../timeGrammar.ts";

export const STOPS: StopWords = {
  cues: {
    stop: /\b(?:stop(?:s|ped|ping)?|discontinu(?:e[ds]?|ing|ation)|d\/?c'?e?d|d\/c|ceased|withdrawn|(?:wean|taper)ed off|last dose|(?:switch|chang)ed from|(?:switched|changed)(?= (?:(?:in|on) [^.;]{4,20} )?to )|replaced(?= (?:by|with) )|instead of)\b/g,
    hold: /\b(?:held|withheld|suspended|paused|removed|on hold|hold(?:ing)?(?: off(?: on)?)?)\b/g,
    abstain:
      /\b(?:quit|(?:gave|given) up|(?<!\b(?:on and|hold|weaned|tapered) )off(?! and on)|sober|sobriety|abstinent|no longer|used to)\b/g,
    complete: /\b(?:completed|completing|completion|finished|finishing|ended|ending)\b/g,
    recover: /\b(?:resolved|subsided|disappeared|cleared up|cured|relieved(?=[.,;])|resolution)\b/g,
    former: /\b(?:ex\b-?|former(?:ly)?\b|reformed\b|previous\b|prior\b|past\b)/g,
  },
  notYet:
    /(?:\b(?:not|never|without|will|would|should|may|can|could|must|if|unless|until|before|once|consider|considering|about|recommend(?:ed)?|suggest(?:ed)?|discussed|difficulty|nearly|almost|partially|largely|mostly)|n't|'ll|(?<!\b(?:had|decided|chose|elected|able|managed|forced|prior|due) )\bto) (?:(?:be|been|yet|then|also|fully|completely|s?he|we|is|are|has|have|had|taken|come) ){0,3}$|\bnon-?$|\b(?:once|if|when|until|unless|after)\b[^,.;]{0,40} (?:is|are|has|have)(?: been)? $/,
  needsObject: /^(?:off|no longer|used to|instead of|\w+ from|ex|former|reformed|previous|prior|past|resolution)/,
  order: /^(?:stop|discontinue|d\/c|hold)\b/,
  beforeObject: /^(?:of|on|-|takes|smokes|drinks|uses|take|use)$/,
  otherObject: /^ (?:an?|the|his|her|their|in place|work\w*|school|going|coming|breathing|by (?:the|to))\b/,
  therapy:
    /therap(?:y|ies)$|dialysis$|^(?:treatments?|medications?|medicines?|meds|regimen|radiation|xrt|chemoradiation|rehab\w*|ventilation|cpap|diet|drip|infusion|support|oxygen|catheter|drain|cast|splint|collar|brace|sedation)$/,
};
