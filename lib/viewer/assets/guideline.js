import { choose, panel } from "./panel.js";

// Words that lie in several segments are a piece of their own, which bears the class of each.
panel.addEventListener("choice", ({ detail: id }) => {
  for (const piece of panel.querySelectorAll(".source .chosen")) piece.classList.remove("chosen");
  if (id) for (const piece of panel.getElementsByClassName(`of-${id}`)) piece.classList.add("chosen");
  else panel.querySelector(".choice").replaceChildren();
});

document.addEventListener("click", ({ target }) => {
  const { unfold } = target.dataset;
  if (!unfold) return;
  for (const fold of document.querySelectorAll("details.part, details.branch")) fold.open = unfold === "true";
});

// An address may name a node by its number alone.
const [, number] = /^#(?:text|node)-(\d+)$/.exec(location.hash) ?? [];
const link = document.querySelector(`#node-${number} a`);
if (link && link.ariaCurrent !== "true") choose(link.dataset.choices);
