import { Validations } from "aws-cdk-lib";
import type { IConstruct } from "constructs";

/** Exempts a construct from rules of cdk-nag's AWS Solutions pack, each with its reason. */
export function acknowledge(construct: IConstruct, reasons: Record<string, string>): void {
  for (const [rule, reason] of Object.entries(reasons)) {
    Validations.of(construct).acknowledge({ id: `AwsSolutions-${rule}`, reason });
  }
}
