import type { StoredTerms } from "../../store/registry/ownTerms.ts";
import { withOwnTerms } from "../../terminology/ownTerms.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { shippedTerminology } from "./shippedModels.ts";

let last: { digest: string; terminology: Terminology } | undefined;

/** The shipped terminology, under an institution's own terms if it has any. */
export function terminologyWith(own: StoredTerms | undefined): Terminology {
  if (!own) return shippedTerminology();
  if (last?.digest !== own.digest) {
    last = { digest: own.digest, terminology: withOwnTerms(shippedTerminology(), own.terms) };
  }
  return last.terminology;
}
