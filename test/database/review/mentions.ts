import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportResults } from "../../../lib/pipeline/export/exportResults.ts";
import { cohortProgress, reviewMention, STATUSES, statusOf } from "../../../lib/pipeline/review/index.ts";
import { folderWith } from "../../support/scratch.ts";
import { desk } from "./desk.ts";

export function mentionTests(db) {
  test("confirming marks it and its fact, and changes nothing else", async () => {
    const d = await desk(db);
    const [before] = await d.mentions("heart attack");
    const links = await d.everything(["relations"]);
    await d.review("heart attack", "confirmed");
    expect(await d.mentions("heart attack")).toEqual([{ ...before, reviewed: true, verdict: "confirmed" }]);
    expect(await d.everything(["relations"])).toEqual(links);
    for (const view of ["facts", "patient_timeline"]) {
      expect(await d.h.rows(view, "phrase", "where reviewed")).toEqual([{ phrase: before.phrase }]);
    }
    expect(await d.h.rows("reviews")).toMatchObject([
      { kind: "mention", text: before.text, start_offset: before.start_offset, reviewer: "Ann", in_force: true },
    ]);
  });

  test("a rejected mention leaves every view, and its fact keeps its other mentions", async () => {
    const d = await desk(db);
    const { id } = await d.review("heart attack", "rejected");
    await d.review("aspirin", "rejected");
    expect(JSON.stringify(await d.everything())).not.toMatch(new RegExp(`${id}|infarction`, "i"));
    expect(await d.h.rows("find_events('attack')")).toEqual([]);
    expect(await d.facts("aspirin")).toMatchObject([{ mentions: 1 }]);
  });

  test("a corrected concept is found under its class, and no longer under the old one", async () => {
    const d = await desk(db);
    await d.review("asthma", "corrected", { concept: "COPD" });
    expect(await d.facts("asthma")).toEqual([]);
    expect(await d.facts("lung diseases")).toMatchObject([{ concept_id: "MESH:D029424", reviewed: true }]);
  });

  test("each status can be given, and only what happened counts as such", async () => {
    const d = await desk(db);
    for (const status of STATUSES) {
      await d.review("chest pain", "corrected", { status });
      const [mention] = await d.mentions("chest pain");
      const [fact] = await d.facts("chest pain");
      const shown = statusOf({ ...mention, docTimeRel: mention.doc_time_rel });
      expect(shown).toBe(status === "stopped" ? "happened" : status);
      expect(fact.happened).toBe(status === "happened" || status === "stopped");
      if (status === "stopped") expect(fact.ongoing).toBe(false);
    }
  });

  test("a corrected date reaches the fact, and no link is left to contradict it", async () => {
    const d = await desk(db);
    const { id } = await d.review("heart attack", "corrected", { date: "2021-02" });
    const february = { starts_within: "[2021-02-01,2021-03-01)", date_precision: "month", date_basis: "stated" };
    expect(await d.facts("MI")).toMatchObject([february]);
    expect(await d.h.rows("relations", "*", `where '${id}' in (source_id, target_id)`)).toEqual([]);
    await d.review("heart attack", "corrected", { date: null });
    expect(await d.facts("MI")).toMatchObject([{ best_date: null, starts_within: "(,2023-04-02)" }]);
  });

  test("a plan that turns out to have happened loses its date after the note", async () => {
    const d = await desk(db);
    await d.review("colonoscopy", "corrected", { status: "happened" });
    expect(await d.facts("colonoscopy")).toMatchObject([{ happened: true, best_date: null }]);
  });

  test("what cannot be right is refused with its cause, and nothing is stored", async () => {
    const d = await desk(db);
    const refusals = [
      [() => d.review("heart attack", "corrected", { date: "2024" }), /after the note/],
      [() => d.review("colonoscopy", "corrected", { date: "2020-01-01" }), /still to come/],
      [() => d.review("asthma", "corrected", { date: "2023-02-30" }), /date that exists/],
      [() => d.review("asthma", "corrected", { concept: "qqqq" }), /No concept/],
      [() => d.review("asthma", "corrected", { status: "maybe" }), /A status is/],
      [() => d.review("asthma", "corrected"), /what to correct/],
      [() => d.review("asthma", "liked"), /A verdict is/],
      [() => d.add("asthma", { end: 9999 }), /does not lie/],
      [() => d.add(" "), /Select some/],
      [() => reviewMention(db, d.by, { eventId: "7", verdict: "rejected" }), /no longer there/],
    ];
    for (const [act, cause] of refusals) await expect(act()).rejects.toThrow(cause);
    const [{ event_id }] = await d.mentions("asthma");
    const stranger = { ...d.by, institution: "elsewhere" };
    await expect(reviewMention(db, stranger, { eventId: event_id, verdict: "rejected" })).rejects.toThrow(/no longer/);
    expect(await d.h.rows("reviews")).toEqual([]);
  });

  test("a missed fact is added at its offsets, and reaches the exports", async () => {
    const d = await desk(db);
    await d.review("asthma", "rejected");
    await d.add("zorbles", { concept: "gout", date: "2019" });
    expect(await d.facts("gout")).toMatchObject([{ sentence: "She has zorbles.", happened: true, reviewed: true }]);
    expect(await d.h.rows("find_events('zorbles')")).toMatchObject([{ text: "zorbles", verdict: "added" }]);
    for (const format of ["fhir", "brat", "omop"]) {
      const folder = folderWith({});
      await exportResults(db, { institution: d.h.institution }, { format, folder, csv: {} });
      const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(\w*json|ann)$|note_nlp/.test(file));
      const written = files.map((file) => readFileSync(join(folder, file), "utf8")).join("");
      // Without a vocabulary, OMOP has only the words.
      expect(written).toMatch(format === "omop" ? /,zorbles,/ : /gout|D006073/i);
      expect(written).not.toMatch(/D001249|[\t,]asthma/i);
    }
  });

  test("undoing goes back one verdict at a time, to exactly what was there", async () => {
    const d = await desk(db);
    const steps = [
      () => d.review("heart attack", "corrected", { concept: "stroke", date: "2020" }),
      () => d.add("zorbles", { concept: "gout" }),
      () => d.review("aspirin", "corrected", { status: "stopped" }),
      () => d.review("heart attack", "rejected"),
    ];
    const [states, given] = [[], []];
    for (const step of steps) {
      states.push(await d.everything());
      given.push(await step());
    }
    await expect(d.undo(given[0].reviewId)).rejects.toThrow(/reviewed again/);
    while (states.length > 0) {
      expect(await d.undo()).toEqual(given.pop());
      expect(await d.everything()).toEqual(states.pop());
    }
    expect(await d.undo()).toBeUndefined();
    expect(await d.h.rows("reviews")).toEqual([]);
  });

  test("a cohort's precision counts what a verdict took out of it as wrong", async () => {
    const d = await desk(db, { "2023-01-01": "He has asthma. He has pneumonia. He has bronchitis. He has emphysema." });
    const progress = async () =>
      cohortProgress(
        db.orm,
        d.by,
        (await d.facts("respiratory tract diseases")).flatMap((fact) => (fact.happened ? fact.event_ids : [])),
      );
    expect(await progress()).toEqual({ reviewed: 0, remaining: 4, right: 0, wrong: 0, precision: null });
    await d.review("asthma", "corrected", { date: "2020" });
    await d.review("pneumonia", "rejected");
    await d.review("bronchitis", "corrected", { status: "denied" });
    await d.add("He", { concept: "pleurisy" });
    expect(await progress()).toEqual({ reviewed: 3, remaining: 1, right: 1, wrong: 2, precision: 1 / 3 });
  });
}
