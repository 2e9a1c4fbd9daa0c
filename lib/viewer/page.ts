import { html } from "hono/html";
import type { Database } from "../store/db/database.ts";
import type { Slice } from "../store/read/listings.ts";

// All markup goes through `html`, which escapes whatever is put in it.
export type Html = ReturnType<typeof html>;

export interface PageRequest {
  db: Database;
  institution: string;
  /** Set by `serve --reviewer`. */
  reviewer?: string | undefined;
  /** The database is the embedded one, so nothing is being ingested while the viewer runs. */
  isEmbedded?: boolean | undefined;
  query: URLSearchParams;
}

export interface Page {
  title: string;
  /** The entry of the menu that it lies under. */
  tab?: string;
  body: Html;
  /** Style sheets and scripts that it needs besides the viewer's own, as paths in `assets/`. */
  assets?: string[];
  status?: 400;
  /** It shows work in progress, so it brings itself up to date. */
  live?: boolean | undefined;
}

export interface Surroundings {
  institution: string;
  /** The menu: each entry's name and path. */
  menu: Record<string, string>;
}

const assetTag = (name: string) =>
  name.endsWith(".css")
    ? html`<link rel="stylesheet" href="/${name}">`
    : html`<script type="module" src="/${name}"></script>`;

export function frame({ title, tab, body, assets = [], live }: Page, { institution, menu }: Surroundings): Html {
  const tabs = Object.entries(menu).map(
    ([name, path]) => html`<a href="${path}" aria-current="${name === tab ? "page" : "false"}">${name}</a>`,
  );
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    ${live && html`<noscript><meta http-equiv="refresh" content="5"></noscript>`}
    <title>${title} · Chronoscope</title>
    <link rel="icon" href="/icon.svg">
    ${["viewer.css", "viewer.js", ...assets].map(assetTag)}
  </head>
  <body ${live && "data-live"}>
    <a class="skip" href="#content">Skip to the content</a>
    <header>
      <a class="brand" href="/"><img src="/icon.svg" alt=""><span>Chronoscope</span></a>
      <nav aria-label="Pages">${tabs}</nav>
      <span>Extracted automatically: check against the source · Institution <b>${institution}</b></span>
    </header>
    <span id="content"></span>
    ${body}
  </body>
</html>`;
}

export function notice(title: string, text: string): Page {
  return { title, body: html`<main><h1>${title}</h1><p class="empty">${text}</p></main>` };
}

export type Parameters = Record<string, string | number | null | undefined>;

/** Names travel in the query, where no slash or dot can change the path. */
export function href(path: string, parameters: Parameters, base?: URLSearchParams): string {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null || value === undefined) query.delete(name);
    else query.set(name, String(value));
  }
  return `${path}?${query}`;
}

export function idIn(query: URLSearchParams, name: string): string | undefined {
  return query.get(name)?.match(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/)?.[0];
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** On a phone, one of many columns becomes a list in which each cell bears its heading. */
export function table(headings: string[], rows: unknown[][]): Html {
  const isWide = headings.length > 4;
  const starts = headings.map((heading) => (isWide ? html`<td data-heading="${heading}">` : html`<td>`));
  return html`<table class="${isWide && "wide"}">
    <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell, at) => html`${starts[at]}${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

/** Keeps these parameters of the address when a form is sent. */
export const hiddenFields = (query: URLSearchParams, ...names: string[]) =>
  names.map((name) => query.has(name) && html`<input type="hidden" name="${name}" value="${query.get(name)}">`);

export interface Filter {
  value: string | null;
  label: string;
  count: number;
}

/** A link for each value of one parameter, with how many rows it keeps. */
export function filterLinks(query: URLSearchParams, name: string, chosen: string | null, filters: Filter[]): Html {
  const links = filters.map(
    ({ value, label, count }) =>
      html`<a href="${href("", { [name]: value, page: null }, query)}" aria-current="${String(value === chosen)}">${label} <b>${count.toLocaleString("en")}</b></a>`,
  );
  return html`<span class="filters">${links}</span>`;
}

export const warningList = (warnings: string[]) => warnings.map((warning) => html`<p class="warning">${warning}</p>`);

export const NO_ADVICE =
  "Matching recommendations with patients is for audit and for finding patients to review. It is no advice on a patient’s care.";

/** The rows of the page that the query names, and links to its neighbours. Past the end, it is the first page. */
export async function paged<Row>(query: URLSearchParams, size: number, list: (slice: Slice) => Promise<Row[]> | Row[]) {
  const rowsOn = (page: number) => list({ offset: (page - 1) * size, limit: size + 1 });
  const asked = Number(query.get("page")?.match(/^[1-9]\d{0,6}$/)?.[0] ?? 1);
  let [number, found] = [asked, await rowsOn(asked)];
  if (found.length === 0 && asked > 1) [number, found] = [1, await rowsOn(1)];
  const link = (page: number, label: string) => html`<a href="${href("", { page }, query)}">${label}</a>`;
  const [before, after] = [number > 1 && link(number - 1, "Previous"), found.length > size && link(number + 1, "Next")];
  const place = number === asked ? `Page ${number}` : `There is no page ${asked}. This is page 1.`;
  const pager =
    (before || after || (number !== asked && found.length > 0)) &&
    html`<nav class="pager" aria-label="Pages of this list">${before}<span>${place}</span>${after}</nav>`;
  return { rows: found.slice(0, size), pager };
}
