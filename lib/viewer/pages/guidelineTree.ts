import { html } from "hono/html";
import { groupBy } from "../../collections.ts";
import type { StoredDocument, StoredTree } from "../../exports/storedResults.ts";
import type { Formula } from "../../guidelines/logic/formula.ts";
import { type Branch, nestScopes } from "../../guidelines/logic/nestScopes.ts";
import { wordingOf } from "../../guidelines/outline/wording.ts";
import type { Html } from "../page.ts";

/** Each recommendation under the tests of its formula. */
export function drawTree({ text, language }: StoredDocument, tree: StoredTree): Html {
  const edgesTo = groupBy(tree.edges, (edge) => edge.child);
  const wordsOf = (segment: number) => wordingOf(text, tree.segments[segment]!);
  const drawn = new Set<number>();

  function node(segment: number, word: string): Html {
    const { kind, leadIn, grade, page, repeats } = tree.segments[segment]!;
    const reasons = (edgesTo.get(segment) ?? []).map(
      ({ parent, reason, explanation, score }) =>
        html`<p>Under “${wordsOf(parent)}”${score !== null && `, score ${score.toFixed(1)}`}. ${explanation ?? html`<code>${reason}</code>`}</p>`,
    );
    // A condition that is also one of several alternatives is drawn twice.
    const anchor = !drawn.has(segment) && html`<span id="node-${segment}"></span>`;
    drawn.add(segment);
    return html`<div class="node ${kind}">
      ${anchor}<span class="word">${word}</span>
      <div>
        <a href="#text-${segment}" lang="${language}">${kind === "recommendation" && leadIn && html`<i>${leadIn}</i> `}${wordsOf(segment)}</a>
        ${grade && html`<span class="tag">${grade}</span>`} ${page && html`<small>p. ${page}</small>`}
        ${typeof repeats === "number" && html`<a class="tag" href="#node-${repeats}">repeat</a>`}
        ${reasons.length > 0 && html`<details><summary>why</summary>${reasons}</details>`}
      </div>
    </div>`;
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

  function branches(members: Branch["members"]): Html {
    const items = members.map((member) =>
      typeof member === "number"
        ? html`<li>${node(member, "→")}</li>`
        : html`<li>${drawTest(member.test)}${branches(member.members)}</li>`,
    );
    return html`<ul class="tree">${items}</ul>`;
  }

  const nested = branches(nestScopes(tree.segments));
  const governing = new Set(tree.edges.map(({ parent }) => parent));
  const idle = [...tree.segments.keys()].filter((segment) => !drawn.has(segment) && !governing.has(segment));
  return html`${nested}
    ${idle.length > 0 && html`<h2>Conditions that govern no recommendation</h2>${idle.map((segment) => node(segment, "◆"))}`}`;
}
