import fc from "fast-check";
import { expect, test } from "vitest";
import { termKey } from "../../../lib/terminology/termKey.ts";
import { ENDPOINT_ORDER } from "../../../lib/timelines/dating/endpointOrder.ts";
import { FUNCTION_WORDS, LIGATURES, searchTerms } from "../../../lib/timelines/occurrences/searchTerms.ts";
import { LINK_TYPES } from "../../../lib/timelines/timeline.ts";
import { query } from "../../support/database.ts";
import { hospital } from "../../support/hospital.ts";
import { event, labelled, time, uploadLabelled } from "../../support/labelled.ts";

const jsonLiteral = (value) => `$json$${JSON.stringify(value)}$json$::json`;

export function functionTests(db) {
  async function expectSameTerms(phrases, collation) {
    const rows = await query(
      db,
      `select search_terms(phrase collate "${collation}") as terms,
         chronoscope_private.term_key(phrase collate "${collation}") as key
       from json_array_elements_text(${jsonLiteral(phrases)}) phrase`,
    );
    expect(rows.map(({ terms, key }, index) => [phrases[index], terms, key])).toEqual(
      phrases.map((p) => [p, searchTerms(p), termKey(p)]),
    );
  }

  test("SQL makes the keys of phrases and terms as the code does, in every locale", async () => {
    const letters = [
      [0x20, 0x52f],
      [0x1e00, 0x218f],
      [0xfb00, 0xfb06],
    ].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCharCode(first + at)));
    const stems = ["", "a", "ms", "var", "cal", "stom", "arthrit", "phalan", "gen", "ile", "biops", "Œd", "É", "b12"];
    const endings = [
      "",
      "s",
      "es",
      "ies",
      "y",
      "ves",
      "ata",
      "ides",
      "ix",
      "ex",
      "ixes",
      "x",
      "oux",
      "aux",
      "eaux",
      "um",
    ];
    const phrases = [
      ...letters.filter((letter) => letter !== "$").map((letter) => `ab${letter} ${letter}z`),
      ...stems.flatMap((stem) => endings.map((ending) => stem + ending)),
      ...[
        "feet teeth yeux",
        "İLEUS ILEUS ıleus",
        "l’œdème d'ŒIL",
        "😀 fever",
        "Tumours of the LIVER & Crohn’s nonhealing anaemia, HER2 type II, β-blocker, sulphate",
        "right to left shunt",
        "shunt gauche-droite",
        "douleur À l'épaule, artérielle, veineux",
        "of the",
        "",
        FUNCTION_WORDS.join(" "),
        LIGATURES.join(),
      ],
      ...fc.sample(fc.string({ unit: fc.constantFrom(..."aeiuysxmnloEÉ -") }), { seed: 1, numRuns: 300 }),
    ];
    await expectSameTerms(phrases, "default");
    const others = "select collname from pg_collation where collname in ('C', 'tr-x-icu', 'pg_c_utf8')";
    for (const { collname } of await query(db, others)) await expectSameTerms(phrases.slice(-650), collname);
  });

  test("a search needs all its words, whatever their case, accents, number or order", async () => {
    const h = hospital(db);
    const phrases = ["Douleurs thoraciques", "douleur", "ŒDÈMES", "biopsies", "ET"];
    await uploadLabelled(h, "n", labelled(phrases.map((phrase) => `${event(phrase)}.`).join("\n\n")));
    for (const find of ["find_events", "find_occurrences"]) {
      const found = async (words) =>
        (await h.rows(`${find}(${words})`, "phrase", 'order by phrase collate "C"')).map((row) => row.phrase);
      expect(await found("'douleur'")).toEqual(["Douleurs thoraciques", "douleur"]);
      expect(await found("'THORACIQUE, la douleur douleurs'")).toEqual(["Douleurs thoraciques"]);
      expect(await found("'oedeme'")).toEqual(["ŒDÈMES"]);
      expect(await found("'biopsy'")).toEqual(["biopsies"]);
      expect(await found("'ET'")).toEqual(["ET"]);
      for (const none of ["'douleur abdominale'", "''", "'%'", "null"]) expect(await found(none)).toEqual([]);
    }
  });

  test("find_recommendations searches inherited conditions, and not the advice", async () => {
    const h = hospital(db);
    const marked =
      "[In children](Condition): [if feverish](Condition), [give fluids](Recommendation). [Rest](Recommendation).";
    await uploadLabelled(h, "g", labelled(marked, ["1 Governs 2", "2 Governs 3", "1 Governs 4"]), {});
    const found = async (words) =>
      (await h.rows(`find_recommendations('${words}')`, "text", "order by node_id")).map((row) => row.text);
    expect(await found("CHILDREN")).toEqual(["give fluids", "Rest"]);
    expect(await found("feverish children")).toEqual(["give fluids"]);
    expect(await found("fluids")).toEqual([]);
    expect(await found("")).toEqual([]);
  });

  test("patient_timeline merges tellings across notes, and keeps other years apart", async () => {
    const h = hospital(db);
    const told = (name, when, created_at) =>
      uploadLabelled(h, name, labelled(`A ${event("colonoscopy")} was done ${when}.`, ["2 CONTAINS 1"]), {
        patient_id: "p",
        created_at,
      });
    await told("c", `in ${time("March 2021")}`, "2024-01-01");
    await told("a", `on ${time("March 3, 2021")}`, "2021-04-01");
    await told("b", `in ${time("2023")}`, "2024-02-01");
    const columns = `starts_within, mentions, first_mentioned, last_mentioned, sentence,
      (select sentence from timeline where event_id = last_event_id) as last`;
    expect(await h.rows("patient_timeline", columns, "order by best_date")).toMatchObject([
      {
        starts_within: "[2021-03-03,2021-03-04)",
        mentions: 2,
        first_mentioned: "2021-04-01",
        last_mentioned: "2024-01-01",
        sentence: "A colonoscopy was done on March 3, 2021.",
        last: "A colonoscopy was done in March 2021.",
      },
      { starts_within: "[2023-01-01,2024-01-01)", mentions: 1 },
    ]);
  });

  test("within_days_after on ranges agrees with trying every pair of days", async () => {
    const bound = fc.option(fc.integer({ min: 0, max: 8 }), { freq: 6 });
    const range = fc.tuple(bound, bound).filter(([first, last]) => first === null || last === null || first <= last);
    const cases = fc.sample(fc.tuple(range, range, fc.integer({ min: -1, max: 8 })), { seed: 2, numRuns: 600 });
    const daysOf = ([first, last]) =>
      Array.from({ length: 61 }, (_, at) => at - 30).filter((day) => day >= (first ?? -30) && day <= (last ?? 30));
    const expected = cases.map(([later, earlier, days]) => {
      const fits = daysOf(later).flatMap((a) => daysOf(earlier).map((b) => a - b >= 0 && a - b <= days));
      return fits.every(Boolean) ? "certainly" : fits.some(Boolean) ? "possibly" : "not";
    });
    const rangeAt = (at) =>
      `daterange(date '2024-02-25' + (c -> ${at} ->> 0)::int, date '2024-02-25' + (c -> ${at} ->> 1)::int, '[]')`;
    const rows = await query(
      db,
      `select within_days_after(${rangeAt(0)}, ${rangeAt(1)}, (c ->> 2)::int) as verdict
       from json_array_elements(${jsonLiteral(cases)}) c`,
    );
    expect(rows.map((row) => row.verdict)).toEqual(expected);
    expect(new Set(expected).size).toBe(3);
  });

  test.each([
    ["May 3, 2024", ["2 BEFORE 3"], "certainly", "not"],
    ["May 3, 2024", [], "certainly", "certainly"],
    ["May 2024", ["2 BEFORE 4", "4 BEFORE 3"], "certainly", "not"],
    ["May 2024", [], "possibly", "possibly"],
    ["2023", ["2 BEFORE 3"], "possibly", "not"],
  ])("within_days_after lets links order two events of %s: %j", async (when, order, after, before) => {
    const h = hospital(db);
    const marked = `${time(when)}: ${event("surgery")}, ${event("fever")}, ${event("transfer")}.`;
    await uploadLabelled(h, "n", labelled(marked, ["1 CONTAINS 2", "1 CONTAINS 3", ...order]));
    for (const find of ["find_events", "find_occurrences"]) {
      const verdicts = `select within_days_after(f, s, 30) as after, within_days_after(s, f, 30) as before,
          within_days_after(f, f, 30) as itself
        from ${find}('fever') f join ${find}('surgery') s using (institution) where institution = '${h.institution}'`;
      expect(await query(db, verdicts)).toEqual([{ after, before, itself: "not" }]);
    }
  });

  test("within_days_after follows the links of every note that tells of both", async () => {
    const h = hospital(db);
    const tell = (name, order) => {
      const marked = `${time("May 2024")}: ${event("surgery")}, ${event("fever")}. Seen by ${name}.`;
      return uploadLabelled(h, name, labelled(marked, ["1 CONTAINS 2", "1 CONTAINS 3", ...order]));
    };
    // Padded with mentions of other notes, as those of a long record are.
    const verdicts = () =>
      h.rows(
        "find_occurrences('fever')",
        `within_days_after(v, s, 30) as after, chronoscope_private.starts_within_days(v.starts_within, v.event_ids || more,
           s.starts_within, s.event_ids, 30) as padded`,
        `join find_occurrences('surgery') s using (institution),
           (select array_agg(md5(n::text)::uuid) from generate_series(1, 200) n) others (more)`,
      );
    for (const [name, order, after] of [
      ["a", [], "possibly"],
      ["b", ["2 BEFORE 3"], "certainly"],
      ["c", ["3 BEFORE 2"], "possibly"],
    ]) {
      await tell(name, order);
      expect(await verdicts()).toEqual([{ after, padded: after }]);
    }
  });

  test("implied_relations adds what follows, and nothing else", async () => {
    const h = hospital(db);
    const marked = ["stay", "surgery", "incision", "visit", "pain"].map((word) => event(word)).join(", ");
    await uploadLabelled(h, "n", labelled(marked, ["1 CONTAINS 2", "2 CONTAINS 3", "1 BEFORE 4", "5 OVERLAP 3"]));
    const line = "concat_ws(' ', source_text, type, target_text, case when stated then '(stated)' end) as line";
    expect((await h.rows("implied_relations", line)).map((row) => row.line).sort()).toEqual([
      "incision BEFORE visit",
      "pain OVERLAP incision (stated)",
      "stay BEFORE visit (stated)",
      "stay CONTAINS incision",
      "stay CONTAINS surgery (stated)",
      "stay OVERLAP pain",
      "surgery BEFORE visit",
      "surgery CONTAINS incision (stated)",
      "surgery OVERLAP pain",
    ]);
  });

  test("SQL orders endpoints as the decoder does", async () => {
    const points = ["a start", "a end", "b start", "b end"];
    const expected = LINK_TYPES.flatMap((type) =>
      ENDPOINT_ORDER[type]
        .flatMap((chain) => chain.slice(1).map((later, at) => [points[chain[at]], points[later]]))
        .filter(([earlier, later]) => earlier[0] !== later[0])
        .map((pair) => [type, ...pair].join(" ")),
    );
    const { rows } = await db.readOnly((run) => run("select * from chronoscope_private.endpoint_rules"));
    expect(rows.map((row) => row.join(" ")).sort()).toEqual(expected.sort());
  });
}
