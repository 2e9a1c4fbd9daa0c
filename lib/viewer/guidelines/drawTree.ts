import { html } from "hono/html";
import { groupBy } from "../../collections.ts";
import type { StoredDocument, StoredTree } from "../../exports/storedResults.ts";
import { conditionsIn, type Formula } from "../../guidelines/logic/formula.ts";
import { type Branch, nestScopes } from "../../guidelines/logic/nestScopes.ts";
import { wordingOf } from "../../guidelines/outline/wording.ts";
import type { ScopeEdge } from "../../guidelines/scopeTree.ts";
import { counted, type Html, href } from "../page.ts";
import { wordsIn, wordTest } from "../wordSearch.ts";

/** A guideline with more recommendations opens as its table of contents. */
const MOST_UNFOLDED = 40;

const explanationOf = ({ explanation }: ScopeEdge) =>
  explanation ?? "An earlier release stored this link. Run chronoscope reprocess to have its reason in words.";

/** Each recommendation under the tests of its formula, section by section. The query may search, or choose a node. */
export function drawTree({ text, language }: StoredDocument, tree: StoredTree, query = new URLSearchParams()): Html {
  const { segments } = tree;
  const edgesTo = groupBy(tree.edges, (edge) => edge.child);
  const wordings = segments.map((segment) => wordingOf(text, segment));
  const address = href("", { node: null }, query);
  const chosen = segments.findIndex(({ id }) => id === query.get("node"));
  const holdsWords = wordsIn(query) ? wordTest(wordsIn(query)) : undefined;
  const anchored = new Set<number>();

  function node(segment: number, sign: string): Html {
    const { id, kind, leadIn, grade, page, repeats, verdict } = segments[segment]!;
    const reasons = (edgesTo.get(segment) ?? []).map(
      (edge) => html`<p>Under “${wordings[edge.parent]}”: ${explanationOf(edge)}</p>`,
    );
    // A condition can be drawn twice: in two sections, or alone and as one of several alternatives.
    const anchor = !anchored.has(segment) && html` id="node-${segment}"`;
    anchored.add(segment);
    return html`<div class="node ${kind} ${holdsWords?.(wordings[segment]!) && "found"}"${anchor}><span class="word">${sign}</span><div>
      <a href="${address}&amp;node=${id}#text-${segment}" data-choices="${id}" aria-current="${String(segment === chosen)}" lang="${language}">${kind === "recommendation" && leadIn && html`<i>${leadIn}</i> `}${wordings[segment]}</a>
      ${[
        grade && html` <span class="tag">${grade}</span>`,
        verdict && html` <span class="tag done">${verdict}</span>`,
        page && html` <small>p.&nbsp;${page}</small>`,
        typeof repeats === "number" &&
          html` <a class="tag" href="${address}&amp;node=${segments[repeats]!.id}#node-${repeats}" data-choices="">repeat</a>`,
        reasons.length > 0 && html` <details class="why"><summary>why</summary>${reasons}</details>`,
      ]}</div></div>`;
  }

  function drawTest(test: Formula): Html {
    const group = (operator: string, title: string, parts: Html[]) =>
      html`<section class="group ${operator}"><b>${title}</b>${parts}</section>`;
    if ("not" in test) {
      return "or" in test.not
        ? group("none", "None of these", test.not.or.map(drawTest))
        : group("none", "Not", [drawTest(test.not)]);
    }
    if ("condition" in test) return node(test.condition, "◆");
    return "or" in test
      ? group("any", "Any of these", test.or.map(drawTest))
      : group("all", "All of these", test.and.map(drawTest));
  }

  /** `members` count from the start of `run`. */
  function branches(members: Branch["members"], run: number[]): Html {
    const items = members.map((member) => {
      if (typeof member === "number") return html`<li>${node(run[member]!, "→")}</li>`;
      const [test, below, under] = [drawTest(member.test), branches(member.members, run), leavesOf(member)];
      if (under.length === 1) return html`<li>${test}${below}</li>`;
      const id = `under-${run[under[0]!]}-${conditionsIn(member.test).join("-")}`;
      return html`<li>${test}<details class="branch" id="${id}" open><summary>${counted(under.length, "recommendation")}</summary>${below}</details></li>`;
    });
    return html`<ul class="tree">${items}</ul>`;
  }

  const conditionsOf = (segment: number) =>
    segments[segment]!.formula ? conditionsIn(segments[segment]!.formula) : [];
  const isFound = (segment: number) => {
    const { leadIn, section, conditions } = segments[segment]!;
    return !holdsWords || holdsWords([wordings[segment], leadIn, section, ...conditions].join(" "));
  };
  const all = [...segments.keys()].filter((segment) => segments[segment]!.kind === "recommendation");
  const shown = all.filter(isFound);
  const opens = (held: number[]) => (shown.length <= MOST_UNFOLDED || holdsWords || held.includes(chosen)) && "open";
  const runs = runsOf(shown, (segment) => segments[segment]!.section);
  const parts = runs.map((run) => {
    const drawn = branches(nestScopes(run.map((segment) => segments[segment]!)), run);
    if (runs.length === 1) return drawn;
    const held = [...run, ...run.flatMap(conditionsOf)];
    return html`<details class="part" id="part-${run[0]}" ${opens(held)}>
      <summary><span lang="${language}">${segments[run[0]!]!.section ?? "No heading"}</span> <small>${run.length}</small></summary>${drawn}
    </details>`;
  });

  const governing = new Set(all.flatMap(conditionsOf));
  const idle = [...segments.keys()].filter(
    (at) => segments[at]!.kind === "condition" && !governing.has(at) && isFound(at),
  );
  return html`${holdsWords && html`<p role="status">Found ${shown.length} of ${counted(all.length, "recommendation")}.</p>`}${parts}
    ${idle.length > 0 && html`<details class="part" id="idle" ${opens(idle)}><summary>Conditions that govern no recommendation <small>${idle.length}</small></summary>${idle.map((segment) => node(segment, "◆"))}</details>`}`;
}

const leavesOf = ({ members }: Branch): number[] =>
  members.flatMap((member) => (typeof member === "number" ? member : leavesOf(member)));

function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  items.forEach((item, at) => {
    if (at === 0 || keyOf(item) !== keyOf(items[at - 1]!)) runs.push([]);
    runs.at(-1)!.push(item);
  });
  return runs;
}
