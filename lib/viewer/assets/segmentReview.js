import { addressWith, choose, panel, showChoice } from "./panel.js";
import { showInPlace } from "./place.js";
import { post } from "./post.js";

const field = (id) => document.getElementById(id);
const form = () => panel.querySelector(".segment-review");
const source = () => panel.querySelector(".source");

/** Where the words in the form were last selected, in UTF-16 units. */
let selectedAt;

/** Of the places where the form's words stand in the text, the nearest. Any white space matches any other. */
function spanOfWords() {
  const text = source().textContent;
  const words = field("words").value.trim();
  if (!words) throw new Error("Select some words first.");
  const pattern = new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "g");
  const distance = ({ index }) => Math.abs(index - (selectedAt ?? Number(form().dataset.start)));
  const [nearest] = [...text.matchAll(pattern)].sort((a, b) => distance(a) - distance(b));
  if (!nearest) throw new Error("Those words are not in the guideline. Select them in its text.");
  const start = [...text.slice(0, nearest.index)].length;
  return { start, end: start + [...nearest[0]].length };
}

const VERDICTS = {
  "confirm-segment": () => ({ verdict: "confirmed" }),
  "reject-segment": () => ({ verdict: "rejected" }),
  "move-segment": () => ({ verdict: "corrected", parentId: field("parent").value || null }),
  "change-span": () => ({ verdict: "corrected", span: spanOfWords() }),
};

async function send({ id: action, dataset: { undo } }) {
  const { id } = await (undo
    ? post("/review/undo", { reviewId: undo })
    : post("/review/segment", { nodeId: form().dataset.node, ...VERDICTS[action]() }));
  selectedAt = undefined;
  await showInPlace(addressWith(action === "reject-segment" ? undefined : id), ["main", "aside"]);
  showChoice();
  (field("latest-verdict") ?? panel).focus();
}

panel.addEventListener("click", async ({ target }) => {
  // The last class is the innermost segment's.
  const piece = target.matches(".source > span") && target.className.match(/(?<=of-)\S+/g)?.at(-1);
  if (
    !(piece ? getSelection().isCollapsed : Object.hasOwn(VERDICTS, target.id) || target.dataset.undo) ||
    panel.ariaBusy
  )
    return;
  panel.querySelector(".refusal").textContent = "";
  panel.ariaBusy = "true";
  try {
    await (piece ? choose(piece) : send(target));
  } catch (error) {
    panel.querySelector(".refusal").textContent = error.message;
    panel.querySelector(".refusal").scrollIntoView({ block: "nearest" });
  } finally {
    panel.ariaBusy = null;
  }
});

panel.addEventListener("choice", () => {
  selectedAt = undefined;
});

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!form() || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  if (!source().contains(range.commonAncestorContainer)) return;
  const before = document.createRange();
  before.setStart(source(), 0);
  before.setEnd(range.startContainer, range.startOffset);
  selectedAt = before.toString().length;
  field("words").value = range.toString();
});
