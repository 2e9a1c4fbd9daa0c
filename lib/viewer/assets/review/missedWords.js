// Finds the words of a missed fact in the note: those selected with the mouse, or those typed.

const note = () => document.querySelector(".note-text");
let [matches, current] = [[], 0];

/** Spans here count UTF-16 units of the note's text. */
function offsetOf(node, offset) {
  const before = new Range();
  before.setStart(note(), 0);
  before.setEnd(node, offset);
  return before.toString().length;
}

function rangeOf({ start, end }) {
  const [range, walker] = [new Range(), document.createTreeWalker(note(), NodeFilter.SHOW_TEXT)];
  for (let passed = 0; passed < end && walker.nextNode(); passed += walker.currentNode.length) {
    if (passed <= start) range.setStart(walker.currentNode, Math.min(start - passed, walker.currentNode.length));
    range.setEnd(walker.currentNode, Math.min(end - passed, walker.currentNode.length));
  }
  return range;
}

/** Scrolls the note alone, and not the page. */
export function reveal(part) {
  const [pane, box] = [note().getBoundingClientRect(), part.getBoundingClientRect()];
  note().scrollTop += box.top - pane.top - pane.height / 3;
}

function show(words, { scroll = true } = {}) {
  const match = matches[current];
  const around = match && note().textContent.slice(Math.max(0, match.start - 30), match.end + 30);
  const which = matches.length > 1 ? `${current + 1} of ${matches.length} (↑ ↓ for another)` : "Found";
  const otherwise = words.value ? "These words are not in this note." : "Type them, or select them in the note.";
  document.getElementById("missed-match").textContent = match ? `${which}: …${around}…` : otherwise;
  CSS.highlights?.delete("missed");
  if (!match) return;
  const range = rangeOf(match);
  CSS.highlights?.set("missed", new Highlight(range));
  if (scroll) reveal(range);
}

/** False if nothing in the note is selected. */
export function takeSelection(words) {
  const selection = getSelection();
  const range = selection.isCollapsed ? undefined : selection.getRangeAt(0);
  if (!range || !note().contains(range.commonAncestorContainer)) return false;
  const start = offsetOf(range.startContainer, range.startOffset);
  [matches, current] = [[{ start, end: start + range.toString().length }], 0];
  words.value = range.toString().replace(/\s+/g, " ").trim();
  show(words, { scroll: false });
  return true;
}

/** What is typed may stop short of a word's end, but a fact is made of whole words. */
export function findTyped(words) {
  const typed = words.value
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const found = typed
    ? note().textContent.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${typed}[\\p{L}\\p{M}]*`, "giu"))
    : [];
  [matches, current] = [Array.from(found, ({ index, 0: text }) => ({ start: index, end: index + text.length })), 0];
  show(words);
}

export function moveMatch(words, by) {
  if (matches.length > 0) current = (current + by + matches.length) % matches.length;
  show(words);
}

export function forgetWords() {
  matches = [];
  CSS.highlights?.delete("missed");
}

/** In code points, as the server counts. */
export function chosenSpan() {
  if (!matches[current]) throw new Error("Type words that are in this note, or select them in it.");
  const [text, { start, end }] = [note().textContent, matches[current]];
  const codePoints = (offset) => [...text.slice(0, offset)].length;
  return { start: codePoints(start), end: codePoints(end), words: text.slice(start, end) };
}
