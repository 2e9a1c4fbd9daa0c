// Sends verdicts, and swaps in the next step. The server draws every step, so each has an address.
import "../cohorts/suggestions.js";
import { post } from "../post.js";
import { chosenSpan, findTyped, forgetWords, moveMatch, reveal, takeSelection } from "./missedWords.js";

const main = document.querySelector("main");
const find = (selector) => main.querySelector(selector);
const announcer = document.body.appendChild(
  Object.assign(document.createElement("p"), { role: "status", className: "spoken" }),
);

function settle() {
  const [desk, phrase] = [find(".desk"), find(".its-phrase")];
  if (desk) history.replaceState(history.state, "", desk.dataset.here);
  if (phrase) reveal(phrase);
}

async function go(address) {
  const response = await fetch(address).catch(() => undefined);
  const next =
    response?.ok && new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  // What is on the screen may be out of date by now, so the browser shows what went wrong in its place.
  if (!next) return location.assign(address);
  forgetWords();
  main.replaceChildren(...next.children);
  history.replaceState(history.state, "", address);
  settle();
  find("h2[tabindex]")?.focus();
  announcer.textContent = [".last > span", ".quoted"].map((selector) => find(selector)?.textContent ?? "").join(" ");
}

/** One thing at a time, so that a key pressed early cannot judge a mention that was not yet shown. */
async function act(work) {
  if (main.ariaBusy === "true") return;
  main.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    find(".problem").textContent = error.message;
  } finally {
    main.ariaBusy = "false";
  }
}

const isChanged = (field) =>
  field.options ? !field.selectedOptions[0].defaultSelected : field.value.trim() !== field.defaultValue;

function changesIn({ elements: { concept, status, date, domain } }) {
  const changes = {};
  if (isChanged(concept) || concept.dataset.chosen) changes.concept = concept.dataset.chosen ?? concept.value;
  if (isChanged(date)) changes.date = date.value.trim() || null;
  for (const menu of [status, domain]) if (isChanged(menu)) changes[menu.name] = menu.value;
  return changes;
}

async function judge(verdict, changes) {
  const { counts, onward } = find(".desk").dataset;
  const cohort = counts === undefined ? undefined : main.dataset.cohort;
  const { event: eventId, start } = find(".verdict").dataset;
  await post("/review/mention", { eventId, start: Number(start), verdict, cohort, ...changes });
  await go(onward);
}

async function addMissed(form) {
  const fact = { documentId: form.dataset.document, ...chosenSpan(), ...changesIn(form) };
  await post("/review/missed", { ...fact, cohort: main.dataset.cohort });
  const { here } = find(".desk").dataset;
  const scrolled = find(".note-text").scrollTop;
  await go(here);
  if (find(".missed")?.dataset.document === fact.documentId) find(".note-text").scrollTop = scrolled;
}

/** The address of this review at another mention. If that one is gone, the review goes on from where it is. */
function addressAt(eventId) {
  const address = new URL(location);
  address.searchParams.delete("note");
  address.searchParams.set("at", eventId);
  return address;
}

function showMissed(isShown) {
  find(".missed").hidden = !isShown;
  for (const other of main.querySelectorAll(".quoted, .verdict, .moves")) other.hidden = isShown;
  if (!isShown) return forgetWords();
  const { words } = find(".missed").elements;
  if (!takeSelection(words)) findTyped(words);
  words.focus();
}

function showChanged(form, isAny = Object.keys(changesIn(form)).length > 0) {
  if (!form.matches(".verdict")) return;
  form.querySelector(".changed").hidden = !isAny;
  form.querySelector(".unchanged").hidden = isAny;
}

main.addEventListener("click", (event) => {
  const control = event.target.closest("button, a[data-step], .found");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { verdict, undo } = control.dataset;
  if (verdict) act(() => judge(verdict));
  else if (undo) act(async () => go(addressAt((await post("/review/undo", { reviewId: undo })).id)));
  else if (control.matches("[data-missed]")) showMissed(true);
  else if (control.matches("a")) {
    event.preventDefault();
    act(() => go(control.href));
  } else if (control.matches(".found") && getSelection().isCollapsed && find(".missed").hidden) {
    // An empty anchor before a fact's words bears its id.
    let anchor = control;
    while (!anchor.id) anchor = anchor.previousElementSibling;
    act(() => go(addressAt(anchor.id)));
  }
});

// Pressing a button must not drop the selection that it is to mark.
main.addEventListener("mousedown", (event) => event.target.closest("[data-missed]") && event.preventDefault());
document.addEventListener(
  "selectionchange",
  () => find(".missed:not([hidden])") && takeSelection(find("#missed-words")),
);

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.matches(".missed")) act(() => addMissed(form));
  else if (Object.keys(changesIn(form)).length > 0) act(() => judge("corrected", changesIn(form)));
  else form.reset();
});

main.addEventListener("reset", ({ target: form }) => {
  // First, since a field that is left reports the change that is about to be dropped.
  find("h2[tabindex]").focus();
  delete form.elements.concept.dataset.chosen;
  if (form.matches(".missed")) showMissed(false);
  showChanged(form, false);
  find(".problem").textContent = "";
});

main.addEventListener("change", ({ target }) => showChanged(target.form));
main.addEventListener("input", ({ target }) =>
  target.name === "words" ? findTyped(target) : showChanged(target.form),
);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isField = target.matches("input, select");
  const form = target.form ?? find(".missed:not([hidden])") ?? find(".verdict");
  const isEditing = find(".missed:not([hidden]), .changed:not([hidden])") !== null;
  if (key === "Escape") form?.reset();
  else if (key === "Enter" && (isField || (isEditing && !target.matches("a, button")))) form.requestSubmit();
  else if (target.name === "words" && /^Arrow(Up|Down)$/.test(key)) moveMatch(target, key === "ArrowUp" ? -1 : 1);
  else {
    const control = !isField && /^[a-z]$/i.test(key) && find(`[data-key="${key.toLowerCase()}"]`);
    if (!control) return;
    if (!control.matches("a, button")) {
      control.focus();
      control.select?.();
    } else if (isEditing)
      find(".problem").textContent = "First save what you changed with Enter, or cancel it with Esc.";
    // A key that is held down may move on, but gives one verdict.
    else if (!event.repeat || control.matches("a")) control.click();
  }
  event.preventDefault();
});

settle();
