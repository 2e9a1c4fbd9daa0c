import type { Resolved } from "./resolveTemplates.ts";

interface Statement {
  Effect: "Allow" | "Deny";
  Action: string | string[];
  Resource: string | string[];
  Condition?: Record<string, Record<string, string | string[]>>;
}

export interface Call {
  action: string;
  resource: string;
  context?: Record<string, string>;
}

/** Here a caller's access key is the logical id of its role. */
export type Allows = (role: string, call: Call) => boolean;

/** May do anything, as whoever deploys can. */
export const OPERATOR = "operator";

/** Evaluates the templates' identity policies. Every operator of a condition is read as a match with wildcards. */
export function identityPolicies(templates: Resolved): Allows {
  const statementsOf = (role: string): Statement[] =>
    [
      ...(templates.ofType("AWS::IAM::Role").find(({ id }) => id === role)?.Properties.Policies ?? []),
      ...templates
        .ofType("AWS::IAM::Policy")
        .map(({ Properties }) => Properties)
        .filter(({ Roles }) => Roles.includes(`${role}.Ref`)),
    ].flatMap(({ PolicyDocument }) => PolicyDocument.Statement);

  return (role, { action, resource, context = {} }) => {
    const applying = statementsOf(role).filter(
      ({ Action, Resource, Condition = {} }) =>
        matches(Action, action) &&
        matches(Resource, resource) &&
        Object.values(Condition).every((keys) => Object.entries(keys).every(([key, to]) => matches(to, context[key]))),
    );
    return role === OPERATOR || (applying.length > 0 && applying.every(({ Effect }) => Effect === "Allow"));
  };
}

function matches(patterns: string | string[], value: string | undefined): boolean {
  return [patterns]
    .flat()
    .some((pattern) => (pattern.endsWith("*") ? value?.startsWith(pattern.slice(0, -1)) : value === pattern));
}
