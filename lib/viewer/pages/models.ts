import { html } from "hono/html";
import { LANGUAGES } from "../../language/languages.ts";
import { MODEL_KINDS, shippedVersion } from "../../pipeline/registry/shippedModels.ts";
import { documentsByModel, listModels } from "../../store/read/listings.ts";
import type { Comparison } from "../../store/schema/models.ts";
import { dayWords } from "../dateWords.ts";
import { counted, type Html, type Page, type PageRequest, table } from "../page.ts";
import { shippedFigures } from "../shippedFigures.ts";

const METHOD_PAGES = { notes: "docs/accuracy.md", guidelines: "docs/guidelines.md" };

export async function modelsPage({ db, institution }: PageRequest): Promise<Page> {
  const own = await listModels(db.orm, institution);
  const documents = await documentsByModel(db.orm, institution);
  const shipped = MODEL_KINDS.flatMap((kind) =>
    LANGUAGES.map((language) => {
      const replaced = own.some((each) => each.status === "active" && each.kind === kind && each.language === language);
      return { version: shippedVersion(kind, language), kind, language, status: replaced ? "replaced" : "active" };
    }),
  );
  const versions = table(
    ["Version", "Kind", "Language", "Status", "Documents"],
    [...own, ...shipped].map(({ version, kind, language, status }) => [
      html`<a href="#${own.some((each) => each.version === version) ? version : kind}">${version}</a>`,
      kind,
      language,
      html`<span class="tag ${status}">${status}</span>`,
      (documents.get(version) ?? 0).toLocaleString("en"),
    ]),
  );
  const ownFigures = own.map(
    ({ version, parentVersion, trainedAt, reason, metrics }) => html`<section class="model" id="${version}">
      <h2>${version} <small>${dayWords(trainedAt.toISOString().slice(0, 10))}${parentVersion && `, from ${parentVersion}`}</small></h2>
      ${reason && html`<p>${reason}</p>`}
      ${metrics?.heldOut && comparison("Held-out labels", metrics.heldOut, metrics.comparedWith)}
      ${metrics && comparison("Regression set", metrics.regression, metrics.comparedWith)}
    </section>`,
  );
  const figures = MODEL_KINDS.map((kind) => {
    const tables = shippedFigures(kind).map(
      ({ caption, headings, rows }) => html`<p>${caption}</p>${table(headings, rows)}`,
    );
    return html`<section class="model" id="${kind}">
      <h2>Shipped ${kind} models <small>method and more in ${METHOD_PAGES[kind]}</small></h2>
      ${tables}
    </section>`;
  });
  const caveat = html`<p class="hint">The clinic notes and the guidelines are model-labelled, so their figures measure agreement with a model, not with clinicians.</p>`;
  const body = html`<main><h1>Models</h1>${versions}${ownFigures}${figures}${caveat}</main>`;
  return { title: "Models", tab: "Models", body };
}

function comparison(title: string, { documents, figures }: Comparison, rival: string): Html {
  const rows = Object.entries(figures).map(([name, { candidate, active }]) => [
    name,
    candidate.toFixed(3),
    active.toFixed(3),
  ]);
  return html`<h3>${title} <small>${counted(documents, "document")}</small></h3>${table(["Figure", "This version", rival], rows)}`;
}
