import { type Command, Option } from "commander";
import { shippedTerminology } from "../../pipeline/registry/shippedModels.ts";
import { conceptNamed } from "../../terminology/conceptNamed.ts";
import { print, printTable } from "../terminal.ts";

export function addConceptsCommand(program: Command): void {
  program
    .command("concepts")
    .description("show the concept that each term names in the shipped terminology")
    .argument("<terms...>", "names, abbreviations, brands or ids, in any language")
    .addOption(new Option("--format <format>", "how to print it").choices(["table", "json"]).default("table"))
    .action((terms: string[], { format }: { format: string }) => {
      const rows = terms.map((term) => {
        const concept = conceptNamed(shippedTerminology(), term);
        return { term, concept_id: concept?.id ?? null, name: concept?.name ?? null, domain: concept?.domain ?? null };
      });
      if (format === "json") print(JSON.stringify(rows, null, 2));
      else printTable(Object.keys(rows[0]!), rows.map(Object.values));
    });
}
