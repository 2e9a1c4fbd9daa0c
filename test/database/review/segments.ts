import { expect, test } from "vitest";
import { reviewSegment } from "../../../lib/pipeline/review/index.ts";
import { desk } from "./desk.ts";

const TEXT = `If the patient has asthma:

- If the patient has gout, offer colchicine today.

If the patient has epilepsy, offer lamotrigine.
`;
const SEGMENTS = [
  ["Condition", "If the patient has asthma"],
  ["Condition", "If the patient has gout"],
  ["Recommendation", "offer colchicine today"],
  ["Condition", "If the patient has epilepsy"],
  ["Recommendation", "offer lamotrigine"],
];
const spanOf = (words) => ({ start: TEXT.indexOf(words), end: TEXT.indexOf(words) + words.length });
const VIEWS = ["scope_nodes", "scope_edges", "recommendations", "criteria"];

export function segmentTests(db) {
  /** Labelled, so that the tree is known whatever the model. */
  async function guideline() {
    const d = await desk(db);
    const lines = [
      ...SEGMENTS.map(([kind, words], n) => `T${n}\t${kind} ${Object.values(spanOf(words)).join(" ")}\t${words}`),
      ...[0, 1, 3].map((n) => `R${n}\tGoverns Arg1:T${n} Arg2:T${n + 1}`),
    ];
    await d.h.send("guidelines/g/g.txt", TEXT);
    await d.h.send("annotations/l/g.txt", TEXT);
    await d.h.upload("annotations/l/g.ann", lines.join("\n"));
    const idOf = async (word) => (await d.h.rows("scope_nodes", "*", `where text like '%${word}%'`))[0].node_id;
    return {
      ...d,
      idOf,
      judge: async (word, verdict, rest = {}) =>
        reviewSegment(db, d.by, { nodeId: await idOf(word), verdict, ...rest }),
      advice: async (word) => (await d.h.rows("recommendations_for('p')", "*", `where text like '%${word}%'`))[0],
    };
  }

  test("what a rejected condition governed passes to the one above, and other segments keep their ids", async () => {
    const g = await guideline();
    const before = await g.advice("colchicine");
    expect(before.applies).toBe("unknown");
    await g.judge("gout", "rejected");
    expect(await g.advice("colchicine")).toMatchObject({
      node_id: before.node_id,
      formula: { condition: await g.idOf("asthma") },
      applies: "yes",
    });
    expect(JSON.stringify(await g.everything(VIEWS))).not.toMatch(/gout/i);
  });

  test("a move and a new span change formulas and criteria, outlive reprocessing, and can be undone", async () => {
    const g = await guideline();
    const before = await g.everything(VIEWS);
    await g.judge("lamotrigine", "corrected", { parentId: await g.idOf("asthma") });
    await g.judge("colchicine", "corrected", { span: spanOf("offer colchicine "), parentId: null });
    await g.judge("epilepsy", "corrected", { span: spanOf("the patient has epilepsy") });
    expect(await g.advice("lamotrigine")).toMatchObject({ logic: "If the patient has asthma", applies: "yes" });
    expect(await g.advice("colchicine")).toMatchObject({ text: "offer colchicine", formula: null });
    const after = await g.everything(VIEWS);
    await g.h.operate({ command: "reprocess", all: true });
    expect(await g.everything(VIEWS)).toEqual(after);
    while (await g.undo());
    expect(await g.everything(VIEWS)).toEqual(before);
  });

  test("a cycle, a recommendation as parent and a span over another segment are refused", async () => {
    const g = await guideline();
    await expect(g.judge("asthma", "corrected", { parentId: await g.idOf("gout") })).rejects.toThrow(/under itself/);
    await expect(g.judge("gout", "corrected", { parentId: await g.idOf("lamo") })).rejects.toThrow(/Only a condition/);
    await expect(g.judge("gout", "corrected", { span: { start: 0, end: 50 } })).rejects.toThrow(/runs into/);
  });
}
