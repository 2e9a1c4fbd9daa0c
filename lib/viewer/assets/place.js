// The page and its panel scroll by themselves, so the browser does not keep the reader's place in them.

const SCROLLERS = "main, aside, .source";
const all = (selector) => [...document.querySelectorAll(selector)];

function focusSelector() {
  const focused = document.activeElement;
  if (focused?.id) return `#${CSS.escape(focused.id)}`;
  return focused?.matches("main a[href]") ? `main a[href="${CSS.escape(focused.getAttribute("href"))}"]` : undefined;
}

function placeNow() {
  return {
    scrolls: all(SCROLLERS).map((scroller) => scroller.scrollTop),
    folds: Object.fromEntries(all("details[id]").map(({ id, open }) => [id, open])),
    focus: focusSelector(),
  };
}

function goTo({ scrolls, folds, focus }) {
  for (const fold of all("details[id]")) fold.open = folds[fold.id] ?? fold.open;
  for (const [at, scroller] of all(SCROLLERS).entries()) scroller.scrollTop = scrolls[at] ?? 0;
  if (focus) document.querySelector(focus)?.focus({ preventScroll: true });
}

/** Goes back to where the reader was, after Back or a reload. Says whether it did. */
export function keepPlace() {
  const isReturn = /^(back_forward|reload)$/.test(performance.getEntriesByType("navigation")[0]?.type);
  try {
    const place = isReturn && JSON.parse(sessionStorage.getItem(location.href));
    addEventListener("pagehide", () => sessionStorage.setItem(location.href, JSON.stringify(placeNow())));
    if (place) goTo(place);
    return Boolean(place);
  } catch {
    // The browser allows no storage.
    return false;
  }
}

let requests = 0;

/** Takes these parts from the page at `url`, without moving the reader. The server has escaped every word in them. */
export async function showInPlace(url, parts = ["main"]) {
  const request = ++requests;
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (request !== requests) return;
  const place = placeNow();
  for (const part of parts) {
    const [old, next] = [document, fresh].map((page) => page.querySelector(part));
    if (old.innerHTML !== next.innerHTML) old.replaceChildren(...next.childNodes);
  }
  document.body.toggleAttribute("data-live", fresh.body.hasAttribute("data-live"));
  history.replaceState(history.state, "", url);
  goTo(place);
}
