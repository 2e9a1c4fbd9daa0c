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
  /** It shows work in progress, so it reloads itself. */
  live?: boolean;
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
    ${live && html`<meta http-equiv="refresh" content="5">`}
    <title>${title} · Chronoscope</title>
    <link rel="icon" href="/icon.svg">
    ${["viewer.css", "viewer.js", ...assets].map(assetTag)}
  </head>
  <body>
    <header>
      <a class="brand" href="/"><img src="/icon.svg" alt="">Chronoscope</a>
      <nav>${tabs}</nav>
      <span>Extracted automatically: check against the source · Institution <b>${institution}</b></span>
    </header>
    ${body}
  </body>
</html>`;
}

export function notice(title: string, text: string): Page {
  return { title, body: html`<main><h1>${title}</h1><p class="empty">${text}</p></main>` };
}

type Parameters = Record<string, string | number | null | undefined>;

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

export function table(headings: string[], rows: unknown[][]): Html {
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

export const warningList = (warnings: string[]) => warnings.map((warning) => html`<p class="warning">${warning}</p>`);

/** The rows of the page that the query names, and links to its neighbours. */
export async function paged<Row>(query: URLSearchParams, size: number, list: (slice: Slice) => Promise<Row[]> | Row[]) {
  const number = Number(query.get("page")?.match(/^[1-9]\d{0,6}$/)?.[0] ?? 1);
  const found = await list({ offset: (number - 1) * size, limit: size + 1 });
  const link = (page: number, label: string) => html`<a href="${href("", { page }, query)}">${label}</a>`;
  const [before, after] = [number > 1 && link(number - 1, "Previous"), found.length > size && link(number + 1, "Next")];
  const pager = (before || after) && html`<nav class="pager">${before}<span>Page ${number}</span>${after}</nav>`;
  return { rows: found.slice(0, size), pager };
}
