/** What stands before a note's own date in its header, surest first. Patterns are in lower case. */
export const DATE_LABELS = [
  "date of (?:service|note|report|letter)|(?:service|note|report|letter|document) date|dos",
  "date of (?:visit|encounter|consult(?:ation)?|exam(?:ination)?)|(?:visit|encounter|consult(?:ation)?|exam|clinic) date|date seen",
  "date(?:/time| and time| & time)?",
  "date of (?:discharge|procedure|surgery|operation|dictation)|(?:discharge|procedure|surgery|dictation) date",
];
