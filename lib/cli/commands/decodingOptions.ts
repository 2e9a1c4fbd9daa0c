import { type Command, InvalidArgumentError, Option } from "commander";
import type { DecodingRules } from "../../timelines/decoding/decode.ts";
import { CONSTRAINTS } from "../../timelines/decoding/labelConstraints.ts";

/** An option whose value is some of these names, separated by commas, or "all" or "none". */
export function listOption<Name extends string>(flags: string, description: string, names: readonly Name[]): Option {
  return new Option(flags, `${description}: all, none, or some of ${names.join(",")}`).argParser((value): Name[] => {
    const wanted = value.toLowerCase().split(/\s*,\s*/);
    if (wanted.join() === "all") return [...names];
    if (wanted.join() === "none") return [];
    const chosen = names.filter((name) => wanted.includes(name.toLowerCase()));
    if (chosen.length < new Set(wanted).size)
      throw new InvalidArgumentError(`Give all, none, or some of ${names.join(",")}.`);
    return chosen;
  });
}

export const constraintsOption = (description: string) => listOption("--constraints <list>", description, CONSTRAINTS);

export function addDecodingOptions(command: Command): Command {
  return command
    .addOption(constraintsOption("the paper's constraints to apply to notes, in place of the model's own"))
    .option("--no-cycle-cuts", "allow impossible timelines, as the paper does");
}

export function decodingOf({ constraints, cycleCuts }: Partial<DecodingRules>): Partial<DecodingRules> {
  return { constraints, cycleCuts };
}
