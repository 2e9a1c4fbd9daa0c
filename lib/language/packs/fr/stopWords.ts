import type { StopWords } from "../timeGrammar.ts";

export const STOPS: StopWords = {
  cues: {
    stop: /\b(?:arret(?:ee?s?|ons|er)?(?! (?:de travail|maladie|cardi|respi))|stop(?:pee?s?|pons|per)?|interromp(?:ue?s?|ons|re)|interruption|abandonnee?s?|cessee?s?|derniere (?:prise|dose|cure|seance)|remplacee?s?(?= (?:ce jour )?par ))\b/g,
    hold: /\b(?:suspend(?:ue?s?|ons|re|s)|suspension(?= d)|en (?:suspens|pause)|retiree?s?|otee?s?)\b/g,
    abstain: /\b(?:sevree?s?|abstinente?|ne prend plus)\b/g,
    complete: /\b(?:terminee?s?|achevee?s?|finie?s?|fin(?= d))\b/g,
    recover: /\b(?:guerie?s?|resolue?s?|disparue?s?|disparition|resolution|cede|eradiquee?s?|amendee?s?)\b/g,
    former: /\b(?:ex\b-?|ancien(?:ne)?\b)/g,
  },
  notYet:
    /\b(?:non|pas|jamais|sans|si|sera|seront|serait|a prevoir|avant|jusqu'a|apres|doit|devra|pourra|faudra|souhaite|veut|envisage|conseille|essaie|tente|tentative|aide a|pour|d'(?=$))(?:[ -](?:encore|ete|etre|de|d'|l'|un))*[ -]?$/,
  needsObject: /^(?:ex|ancien|fin$|ne prend|disparition|resolution|arrete?r$|arret$|interruption|suspension)/,
  order: /^(?:stop|arret|arreter|arrete|arretons|stopper|stoppons|suspend(?:ons|re|s)|interromp(?:ons|re))$/,
  beforeObject: /^(?:de|du|des|d'|-|lui|même|meme)$/,
  otherObject: /^ (?:le travail|son travail|sa |ses |de travailler)/,
  therapy:
    /therapie$|dialyse$|^(?:traitements?|ttt|cures?|sedation|ventilation|vni|cpap|regime|perfusion|transfusion|irradiation|kine|reeducation|induction|rehydratation|ventilee?|sonde|drain|platre|catheter)$/,
};
