// Adds, changes and removes the lines of a search. Sending the form does the rest.
import "./suggestions.js";

const form = document.querySelector("form.search");
const criteria = form.querySelector("ol");
const lineOf = (kind) => document.getElementById(`${kind}-criterion`).content.firstElementChild.cloneNode(true);

function add() {
  const line = criteria.appendChild(lineOf("had"));
  line.querySelector("input").focus();
}

form.addEventListener("click", ({ target }) => {
  if (target.matches(".add")) add();
  if (!target.matches(".remove")) return;
  target.closest("li").remove();
  if (criteria.children.length === 0) add();
  else form.querySelector(".primary").focus();
  markStale();
});

form.addEventListener("change", ({ target }) => {
  markStale();
  if (!target.matches(".kind")) return;
  const [old, line] = [target.closest("li"), lineOf(target.value)];
  const [from, to] = [old, line].map((each) => each.querySelector("[data-concept]"));
  if (from && to) to.value = from.value;
  old.replaceChildren(...line.children);
  old.querySelector(".kind").focus();
});

form.addEventListener("input", ({ target }) => {
  markStale();
  for (const said of target.closest("li").querySelectorAll("p")) said.classList.add("outdated");
});

/** The results are those of the search as it was sent. */
function markStale() {
  if (document.querySelector(".summary")) form.querySelector(".stale").hidden = false;
}

document.querySelector(".copy")?.addEventListener("click", async ({ target }) => {
  const sql = document.querySelector(".sql pre");
  getSelection().selectAllChildren(sql);
  target.nextElementSibling.textContent = await navigator.clipboard.writeText(sql.textContent).then(
    () => "Copied.",
    () => "Selected. Copy it with Ctrl-C.",
  );
});

if (location.search === "") form.querySelector("input").focus();
