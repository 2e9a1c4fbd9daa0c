// Offers concepts under any input that has `data-concept`: "one", or "several" joined by "or".

const PAUSE_MS = 80;
const list = Object.assign(document.createElement("ul"), { id: "suggestions", role: "listbox", ariaLabel: "Concepts" });
let [input, offers, active, timer, asked] = [undefined, [], -1, undefined, 0];

const conceptInput = ({ target }) => (target.matches?.("input[data-concept]") ? target : undefined);
/** The alternatives that are finished, and the one being typed. */
const halvesOf = ({ value, dataset }) =>
  dataset.concept === "one" ? ["", value] : value.match(/^(.* or )?(.*)$/is).slice(1);

function close() {
  clearTimeout(timer);
  asked++;
  list.remove();
  [offers, active] = [[], -1];
  input?.setAttribute("aria-expanded", "false");
  for (const name of ["aria-controls", "aria-activedescendant"]) input?.removeAttribute(name);
}

async function offer() {
  const turn = ++asked;
  const response = await fetch(`/concepts.json?${new URLSearchParams({ typed: halvesOf(input)[1] })}`);
  const found = response.ok ? await response.json() : [];
  if (turn !== asked) return;
  close();
  offers = found;
  if (offers.length === 0) return;
  list.replaceChildren(
    ...offers.map(({ name, about }, index) => {
      const option = Object.assign(document.createElement("li"), { id: `suggestion-${index}`, role: "option" });
      option.append(name, " ", Object.assign(document.createElement("small"), { textContent: about }));
      return option;
    }),
  );
  input.after(list);
  input.setAttribute("aria-expanded", "true");
  input.setAttribute("aria-controls", list.id);
}

function activate(index) {
  active = (index + offers.length) % offers.length;
  for (const [place, option] of [...list.children].entries()) option.ariaSelected = String(place === active);
  input.setAttribute("aria-activedescendant", list.children[active].id);
  list.children[active].scrollIntoView({ block: "nearest" });
}

function choose({ conceptId, name, term }) {
  if (input.dataset.concept === "one") [input.value, input.dataset.chosen] = [name, conceptId];
  else input.value = (halvesOf(input)[0] ?? "") + term;
  close();
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("focusin", (event) => {
  if (!conceptInput(event)) return;
  input = Object.assign(event.target, { role: "combobox", ariaAutoComplete: "list" });
  close();
});
document.addEventListener("focusout", (event) => conceptInput(event) && close());

document.addEventListener("input", (event) => {
  if (!conceptInput(event)) return;
  input = event.target;
  delete input.dataset.chosen;
  clearTimeout(timer);
  // What is offered no longer fits what is typed, so Enter must not take it.
  active = -1;
  input.removeAttribute("aria-activedescendant");
  list.querySelector("[aria-selected=true]")?.removeAttribute("aria-selected");
  // Without suggestions, what is typed can still be sent.
  timer = setTimeout(() => offer().catch(close), PAUSE_MS);
});

// It captures, so that a key which the list takes does not also send or cancel its form.
document.addEventListener(
  "keydown",
  (event) => {
    if (!conceptInput(event)) return;
    if (event.key === "Enter" && active < 0) return close();
    if (offers.length === 0) return;
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(Math.max(active, 0) - 1);
    else if (event.key === "Enter") choose(offers[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => {
  const option = target.closest("li");
  if (option) choose(offers[[...list.children].indexOf(option)]);
});
