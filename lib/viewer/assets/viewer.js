// Every link works without this script. It only keeps the timeline in place while the panel beside it changes.

const panel = document.querySelector("aside");
let latest;

function showSentence() {
  const [source, chosen] = [panel?.querySelector(".source"), panel?.querySelector(".chosen")];
  if (chosen) source.scrollTop = chosen.offsetTop - source.clientHeight / 2;
}

async function choose(url) {
  latest = url;
  const response = await fetch(`/event${url.search}`);
  if (!response.ok) throw new Error(response.statusText);
  const content = await response.text();
  if (latest !== url) return;
  // The server has escaped every word of the note.
  panel.innerHTML = content;
  for (const row of document.querySelectorAll("[data-events]")) {
    row.ariaCurrent = String(row.dataset.events.includes(url.searchParams.get("event")));
  }
  history.replaceState(null, "", url);
  showSentence();
}

document.addEventListener("click", (click) => {
  const link = click.target.closest("a[data-events], aside a[href^='?']");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  choose(new URL(link.href)).catch(() => location.assign(link.href));
});

showSentence();
