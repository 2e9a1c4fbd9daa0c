import { templates } from "../../learning/features.ts";

/** Polarity, modality and subject share these. */
export const ASSERTION = templates({
  verdict: 0,
  word: 1,
  kindAndTag: 2,
  lastWord: 3,
  nextWord: 4,
  headWord: 5,
  topic: 6,
  kindAndStyle: 7,
  tagAndStyle: 8,
  reach: 10,
  cue: 11,
  cueAndTag: 12,
  distance: 13,
  headReach: 14,
  reachAndKind: 15,
  cueAndNext: 16,
  reachAndHead: 17,
  reachAndLast: 18,
  reachAndWord: 19,
});
