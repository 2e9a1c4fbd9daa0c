import { Aws, Duration } from "aws-cdk-lib";
import { AccountPrincipal, PolicyDocument, type PolicyStatement, Role } from "aws-cdk-lib/aws-iam";
import type { Construct } from "constructs";
import { analystRole, reviewerRole } from "../lib/store/db/grantRoles.ts";
import { acknowledge } from "./acknowledge.ts";
import type { AnalystTunnel } from "./analystTunnel.ts";
import { bucketAccess } from "./buckets.ts";
import { keyAccess } from "./keyAccess.ts";
import type { Settings } from "./settings.ts";
import type { StatefulStack } from "./statefulStack.ts";

/** The roles have fixed names, because their ARNs are handed out to the institutions. */
export function addInstitutionRoles(
  scope: Construct,
  settings: Settings,
  { buckets, key, database }: StatefulStack,
  tunnel: AnalystTunnel | undefined,
): void {
  for (const institution of settings.institutions) {
    const role = (use: string, statements: PolicyStatement[]) =>
      new Role(scope, `${institution}-${use}`, {
        roleName: `${settings.name}-${institution}-${use}`,
        assumedBy: new AccountPrincipal(settings.accounts.get(institution) ?? Aws.ACCOUNT_ID),
        maxSessionDuration: Duration.hours(12),
        inlinePolicies: { [use]: new PolicyDocument({ statements }) },
      });

    const upload = role("upload", [
      ...bucketAccess(buckets.inbox, ["write"], `${institution}/`),
      ...bucketAccess(buckets.reports, ["read"], `${institution}/`),
      keyAccess(key, ["s3"]),
    ]);
    acknowledge(upload, { IAM5: "The wildcard stands for the keys under the institution's own prefix." });

    for (const [use, login] of Object.entries({ analyst: analystRole, reviewer: reviewerRole })) {
      const reader = role(use, [database.loginAs(login(institution)), ...(tunnel?.access() ?? [])]);
      acknowledge(reader, { IAM5: "Session ids are not known in advance." });
    }
  }
}
