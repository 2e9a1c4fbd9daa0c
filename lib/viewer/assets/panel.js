// The panel beside a record or a tree shows what is chosen, and changes while the page stays where it is.

export const panel = document.querySelector("aside[data-chooses]");
const parameter = panel?.dataset.chooses;
let requests = 0;
let opener;

/** The address of this page with `id` chosen, or nothing. */
export function addressWith(id, address = location.href) {
  const url = new URL(address, location.href);
  url.hash = "";
  if (id) url.searchParams.set(parameter, id);
  else url.searchParams.delete(parameter);
  return url;
}

/** Puts the choice in the address, and in every link and form that leads to another view of this page. */
function remember(id) {
  history.replaceState(history.state, "", addressWith(id));
  for (const link of document.querySelectorAll("main a[href^='?']:not([data-choices])")) {
    link.setAttribute("href", addressWith(id, link.getAttribute("href")).search);
  }
  for (const form of document.querySelectorAll("main form")) {
    form.elements[parameter]?.remove();
    if (id) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: parameter, value: id }));
  }
  for (const row of document.querySelectorAll("[data-choices]")) {
    row.ariaCurrent = String(Boolean(id) && row.dataset.choices.includes(id));
  }
  panel.dispatchEvent(new CustomEvent("choice", { detail: id }));
}

/** Brings the chosen row and the chosen words into view. */
export function showChoice(clicked) {
  const rows = [...document.querySelectorAll("main [data-choices][aria-current='true']")];
  const row = rows.includes(clicked) ? clicked : (rows.find((each) => !each.closest("details:not([open])")) ?? rows[0]);
  for (let fold = row?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  row?.scrollIntoView({ block: row === clicked ? "nearest" : "center" });
  const [source, words] = [panel.querySelector(".source"), panel.querySelector(".source .chosen")];
  const telling = panel.querySelector(".tellings [aria-current='true']");
  if (telling) telling.closest("ul").scrollTop = telling.offsetTop - telling.closest("ul").offsetTop;
  if (words) source.scrollTop = words.offsetTop - source.clientHeight / 3;
}

function open() {
  panel.hidden = false;
  panel.classList.remove("idle");
}

export async function choose(id, clicked) {
  const request = ++requests;
  const response = await fetch(`/${parameter}${addressWith(id).search}`);
  if (!response.ok) throw new Error(response.statusText);
  const content = await response.text();
  if (request !== requests) return;
  // The server has escaped every word of the document.
  panel.querySelector(".choice").innerHTML = content;
  // The page narrows as the panel opens, and what was clicked is to stay under the pointer.
  const top = () => (clicked?.closest("main") ? clicked.getBoundingClientRect().top : 0);
  const before = top();
  open();
  document.querySelector("main").scrollTop += top() - before;
  panel.scrollTop = 0;
  remember(id);
  showChoice(clicked);
}

function close() {
  requests++;
  const row = opener?.isConnected ? opener : document.querySelector("main [data-choices][aria-current='true']");
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  remember(undefined);
  if (hadFocus) (row ?? document.querySelector("main")).focus();
}

function onClick(click) {
  if (click.target.closest(".reopen")) {
    open();
    return panel.focus();
  }
  const link = click.target.closest("a[data-choices], aside a[href^='?']");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  if (link.matches(".close")) return close();
  if (!panel.contains(link)) opener = link;
  // A key that is pressed on a link clicks it no times. The keyboard then goes on in the panel, and Escape comes back.
  choose(new URL(link.href).searchParams.get(parameter), link).then(
    () => click.detail === 0 && panel.focus({ preventScroll: true }),
    () => location.assign(link.href),
  );
}

if (panel) {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !panel.hidden && !target.matches("input, select, textarea")) close();
  });
}
