import { html } from "hono/html";
import { LANGUAGES } from "../../language/languages.ts";
import { MODEL_KINDS, shippedVersion } from "../../pipeline/shippedModels.ts";
import { documentsByModel, listModels } from "../../store/read/listings.ts";
import { dayWords } from "../dateWords.ts";
import { type Page, type PageRequest, table } from "../page.ts";
import { shippedFigures } from "../shippedFigures.ts";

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
    ({ version, parentVersion, trainedAt, metrics }) => html`<section class="model" id="${version}">
      <h2>${version} <small>${dayWords(trainedAt.toISOString().slice(0, 10))}${parentVersion && `, from ${parentVersion}`}</small></h2>
      ${metrics ? table(["Figure", "Value"], flattened(metrics)) : html`<p class="hint">It has not been scored.</p>`}
    </section>`,
  );
  const figures = MODEL_KINDS.map((kind) => {
    const { page, caption, headings, rows } = shippedFigures(kind);
    return html`<section class="model" id="${kind}">
      <h2>Shipped ${kind} models <small>method and more in ${page}</small></h2>
      <p>${caption}</p>${table(headings, rows)}
    </section>`;
  });
  return { title: "Models", tab: "Models", body: html`<main><h1>Models</h1>${versions}${ownFigures}${figures}</main>` };
}

function flattened(value: unknown, path: string[] = []): [string, string][] {
  if (value !== null && typeof value === "object") {
    return Object.entries(value).flatMap(([key, inner]) => flattened(inner, [...path, key]));
  }
  return [[path.join(" › "), typeof value === "number" && !Number.isInteger(value) ? value.toFixed(3) : String(value)]];
}
