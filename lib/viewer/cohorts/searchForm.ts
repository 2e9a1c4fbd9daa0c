import { html } from "hono/html";
import type { Html } from "../page.ts";
import { KINDS, type Kind, type Line } from "./search.ts";
import { COMPARISONS, SEXES, type UnderstoodLine } from "./understand.ts";

export const options = (choices: readonly string[], chosen: string | null | undefined) =>
  choices.map((choice) => html`<option ${choice === chosen && "selected"}>${choice}</option>`);

function controls({ kind, fields }: Line): Html {
  const term = (name: string, label: string, example: string) =>
    html`<span class="term"><input name="${name}" value="${fields[name]}" aria-label="${label}" placeholder="${example}" data-concept="several" autocomplete="off" spellcheck="false"></span>`;
  const short = (name: string, label: string, inputmode: string, placeholder = "", usual = "") =>
    html`<input class="short" name="${name}" value="${fields[name] ?? usual}" aria-label="${label}" inputmode="${inputmode}" placeholder="${placeholder}" autocomplete="off">`;
  const menu = (name: string, label: string, choices: readonly string[]) =>
    html`<select name="${name}" aria-label="${label}">${options(choices, fields[name])}</select>`;
  switch (kind) {
    case "sex":
      return menu(kind, "Sex", SEXES);
    case "age":
      return html`<span>from ${short(kind, "Lowest age", "numeric", "any")} to ${short("to", "Highest age", "numeric", "any")} years</span>`;
    case "value":
      return html`${term(kind, "Measurement", "Measurement")}
        <span>${menu("is", "Comparison", Object.keys(COMPARISONS))} ${short("than", "Threshold", "text", "number")} ${short("unit", "Unit", "text", "unit")}</span>`;
    case "later":
      return html`${term(kind, "What came later", "What came later")}
        <span>within ${short("days", "Days", "numeric", "", "30")} days after</span>
        ${term("after", "What came first", "What came first")} ${menu("order", "How sure the dates are", ["certainly", "possibly"])}`;
    default:
      return term(kind, "Concept", "Condition, drug, procedure or test");
  }
}

const kinds = Object.keys(KINDS) as Kind[];

function criterionLine(line: UnderstoodLine, explanation: (Html | string)[] = []): Html {
  const choices = kinds.map(
    (kind) => html`<option value="${kind}" ${kind === line.kind && "selected"}>${KINDS[kind].label}</option>`,
  );
  return html`<li class="criterion">
    <select class="kind" aria-label="Kind of criterion">${choices}</select>
    <div class="fields">${controls(line)}</div>
    <button type="button" class="remove" aria-label="Remove this criterion" title="Remove">×</button>
    ${line.fault && html`<p class="fault" role="alert">${line.fault}</p>`}
    ${explanation.length > 0 && html`<p class="hint">${explanation.map((part) => html`${part} `)}</p>`}
  </li>`;
}

/** Its fields are the address: sending it is all that a search takes. */
export async function searchForm(lines: UnderstoodLine[]): Promise<Html> {
  const shown = [];
  for (const line of lines) shown.push(criterionLine(line, await line.explain?.()));
  const blank = (kind: Kind) => criterionLine({ kind, fields: {} });
  return html`<form class="search" action="/cohorts" autocomplete="off" role="search" aria-label="Cohort">
      <p>Every patient who</p>
      <ol>${shown.length > 0 ? shown : blank("had")}</ol>
      <div class="actions">
        <button class="primary">Find patients</button>
        <button type="button" class="add">Add a criterion</button>
        ${lines.length > 0 && html`<a href="/cohorts">New search</a>`}
        <span class="stale warning" hidden>The results below are from before this change.</span>
      </div>
    </form>
    ${kinds.map((kind) => html`<template id="${kind}-criterion">${blank(kind)}</template>`)}`;
}
