import { html } from "hono/html";
import { LANGUAGES } from "../../language/languages.ts";
import { MODEL_KINDS, type ModelKind, shippedVersion } from "../../pipeline/registry/shippedModels.ts";
import { documentsByModel, listModels, listSlots } from "../../store/read/listings.ts";
import type { Comparison } from "../../store/schema/models.ts";
import { dayWords } from "../dateWords.ts";
import { counted, type Html, type Page, type PageRequest, table } from "../page.ts";
import { meaningOf } from "./figureMeanings.ts";
import { shippedFigures } from "./shippedFigures.ts";

const METHOD_PAGES = { notes: "docs/accuracy.md", guidelines: "docs/guidelines.md" };

const STATUSES: Record<string, string> = {
  ready: "Not in use: imported, or held back by a pin.",
  rejected: "It did not pass.",
  replaced: "Another took its place.",
  "rolled back": "Withdrawn by hand.",
};

const CHOICES = { retraining: "Promoted by retraining", hand: "Promoted by hand", rollback: "Put back by a rollback" };

const READING = html`<p class="hint">A figure runs from 0 to 1, and 1 is full agreement with the labels. <b>Precision</b> is the share of
  answers that are right, and <b>recall</b> the share of right answers that are given. Unless it says otherwise a figure is <b>F1</b>,
  which is high only when both are.</p>`;

const dayOf = (moment: Date) => dayWords(moment.toISOString().slice(0, 10));

export async function modelsPage({ db, institution }: PageRequest): Promise<Page> {
  const own = await listModels(db.orm, institution);
  const slots = await listSlots(db.orm, institution);
  const documents = await documentsByModel(db.orm, institution);
  const shipped = MODEL_KINDS.flatMap((kind) =>
    LANGUAGES.map((language) => {
      const replaced = own.some((each) => each.status === "active" && each.kind === kind && each.language === language);
      return { version: shippedVersion(kind, language), kind, language, status: replaced ? "replaced" : "active" };
    }),
  );
  const versions = table(
    ["Version", "Kind", "Language", "Status", "Why", "Documents"],
    [...own, ...shipped].map(({ version, kind, language, status }) => {
      const slot = slots.find((each) => status === "active" && each.kind === kind && each.language === language);
      const chosen = slot?.chosenBy
        ? `${CHOICES[slot.chosenBy]} on ${dayOf(slot.chosenAt!)}.`
        : "New documents use it.";
      return [
        html`<a href="#${own.some((each) => each.version === version) ? version : kind}">${version}</a>`,
        kind,
        language,
        html`<span class="tag ${status}">${status}</span> ${slot?.pinned && html`<span class="tag">pinned</span>`}`,
        html`${STATUSES[status] ?? chosen} ${slot?.pinned && "Retraining will not replace it."}`,
        (documents.get(version) ?? 0).toLocaleString("en"),
      ];
    }),
  );
  const ownFigures = own.map(
    ({ version, kind, parentVersion, trainedAt, reason, metrics }) => html`<section class="model" id="${version}">
      <h2>${version} <small>${dayOf(trainedAt)}${parentVersion && `, from ${parentVersion}`}</small></h2>
      ${reason && html`<p>When it was scored: ${reason}</p>`}
      ${metrics?.heldOut && comparison(kind, "heldOut", metrics.heldOut, metrics.comparedWith)}
      ${metrics && comparison(kind, "regression", metrics.regression, metrics.comparedWith)}
    </section>`,
  );
  const figures = MODEL_KINDS.map((kind) => {
    const tables = shippedFigures(kind).map(
      ({ language, caption, headings, rows }) =>
        html`<h3>Language: ${language}</h3><p class="hint">${caption}</p>${table(
          headings,
          rows.map(([name, ...values]) => [explained(kind, name!), ...values]),
        )}`,
    );
    return html`<section class="model" id="${kind}">
      <h2>Shipped ${kind} models <small>method and more figures in ${METHOD_PAGES[kind]}</small></h2>
      ${tables.length > 0 ? tables : html`<p class="hint">Their files hold no figures.</p>`}
    </section>`;
  });
  const listed = new Set([...own, ...shipped].map(({ version }) => version));
  const older = [...documents].reduce((sum, [version, count]) => sum + (listed.has(version) ? 0 : count), 0);
  const stale =
    older > 0 &&
    html`<p class="warning">An earlier release’s models read ${counted(older, "document")}. <code>chronoscope reprocess</code> reads them again.</p>`;
  const caveat = html`<p class="hint">The shipped models are measured on model-labelled texts, so their figures measure agreement with a model, not with clinicians.</p>`;
  const body = html`<main><h1>Models</h1>${stale}${versions}${READING}${ownFigures}${figures}${caveat}</main>`;
  return { title: "Models", tab: "Models", body };
}

const explained = (kind: ModelKind, figure: string) => html`${figure}<br><small>${meaningOf(kind, figure)}</small>`;

const SETS = {
  heldOut: ["Held-out labels", "Your own labels that no version was trained on. They show whether it is better."],
  regression: ["Regression set", "Texts that ship with Chronoscope. They show whether it has forgotten anything."],
};

function comparison(kind: ModelKind, set: keyof typeof SETS, { documents, figures }: Comparison, rival: string): Html {
  const rows = Object.entries(figures).map(([name, { candidate, active }]) => [
    explained(kind, name),
    candidate.toFixed(3),
    active.toFixed(3),
  ]);
  const [title, purpose] = SETS[set];
  return html`<h3>${title} <small>${counted(documents, "document")}</small></h3><p class="hint">${purpose}</p>
    ${table(["Figure", "This version", `${rival}, then in use`], rows)}`;
}
