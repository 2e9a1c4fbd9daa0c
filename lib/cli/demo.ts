// npm start: the examples, through the same commands that a user would type.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { print, printable } from "./terminal.ts";

// Fictitious patients must not end up on a real server.
const { DATABASE_URL, ...env } = process.env;

function chronoscope(...args: string[]): string {
  const main = fileURLToPath(new URL("./main.js", import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [main, ...args, ...process.argv.slice(2)], {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
  return stdout;
}

function show(...args: string[]): void {
  print(`\n$ npx chronoscope ${args.map((arg) => (/\s/.test(arg) ? `"${arg}"` : arg)).join(" ")}`);
  print(chronoscope(...args).trimEnd());
}

const PATIENT = "alvarez";
const DISCHARGE = "2023-03-22";

const FACTS = `
  select best_date, date_precision, end_date, domain, coalesce(concept_name, phrase) as fact, amount, mentions
  from facts where patient_id = '${PATIENT}' and happened order by coalesce(best_date, end_date), fact`;

const TREE = `
  with recursive tree as (
    select node_id, 0 as depth, array[start_offset] as place from scope_nodes n
    where not exists (select from scope_edges where child_id = n.node_id)
      and document_id in (select document_id from documents where batch = 'examples')
    union all
    select n.node_id, depth + 1, place || n.start_offset
    from tree join scope_edges e on e.parent_id = tree.node_id join scope_nodes n on n.node_id = e.child_id)
  select node_id, depth, kind, n.text, n.lead_in, applies, missing,
    array(select phrase from facts where occurrence_id = any(evidence) order by 1) as evidence,
    array(select concat_ws(' on ', phrase, best_date) from facts where occurrence_id = any(followed_by) order by 1) as followed_by
  from tree join scope_nodes n using (node_id)
  left join recommendations_for('${PATIENT}', '${DISCHARGE}') using (node_id) order by place`;

interface Node {
  node_id: string;
  depth: number;
  kind: string;
  text: string;
  lead_in: string | null;
  applies: string | null;
  missing: string[];
  evidence: string[];
  followed_by: string[];
}

const wordsOf = ({ lead_in, text }: Node) => [lead_in && `[${lead_in}]`, text].filter(Boolean).join(" ");

/** One query serves both listings, since each command has to open the database. */
function printGuideline(): void {
  const nodes: Node[] = JSON.parse(chronoscope("sql", TREE, "--format", "json"));
  print("\nIts tree of conditions (?) and recommendations (>), from the views scope_nodes and scope_edges:");
  for (const node of nodes)
    print(printable(`${"    ".repeat(node.depth)}${node.kind === "condition" ? "?" : ">"} ${wordsOf(node)}`));

  print(
    `\nWhich of them applied to that patient at discharge, from recommendations_for('${PATIENT}', '${DISCHARGE}'):`,
  );
  // A recommendation under several conditions stands in the tree once for each.
  const recommendations = new Map(nodes.filter(({ applies }) => applies).map((node) => [node.node_id, node]));
  for (const node of recommendations.values()) {
    print(printable(`${node.applies!.padEnd(9)}${wordsOf(node)}`));
    const details = { evidence: node.evidence, missing: node.missing, "followed by": node.followed_by };
    for (const [name, items] of Object.entries(details))
      if (items.length > 0) print(printable(`           ${name}: ${items.join("; ")}`));
  }
  print("This is for audit and for finding patients to review. It is no advice on a patient's care.");
}

show("ingest", "examples/notes", "--batch", "examples");
show("sql", FACTS);
show("ingest", "examples/guidelines", "--batch", "examples", "--kind", "guidelines");
printGuideline();
print(`
Try next:
  npx chronoscope serve                  see these timelines in a browser
  npx chronoscope sql "select patient_id, phrase, amount from find_facts('statin')"
  npx chronoscope ingest YOUR_NOTES      a folder, archive or table; docs/input.md lists the formats
  docs/cookbook.md has more questions to ask.`);
if (DATABASE_URL) print("\nThe examples went to the embedded database. Unset DATABASE_URL to query them.");
