// Every link works without scripts. They keep the reader's place while a part of the page changes.

import { panel, showChoice } from "./panel.js";
import { keepPlace, showInPlace } from "./place.js";

const LIVE_SECONDS = 5;

document.addEventListener("click", (click) => {
  const link = click.target.closest("a.skip, a[data-in-place]");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  if (link.matches(".skip")) document.querySelector("main").focus();
  else showInPlace(link.href).catch(() => location.assign(link.href));
});

function followProgress() {
  if (!document.body.hasAttribute("data-live")) return;
  // A viewer that does not answer may be starting again.
  setTimeout(() => showInPlace(location.href).then(followProgress, followProgress), LIVE_SECONDS * 1000);
}

document.querySelector("main")?.setAttribute("tabindex", "-1");
if (!keepPlace() && panel) showChoice();
followProgress();
