import { GetSecretValueCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { allowIamLogins, analystRole, grantRoles, reviewerRole } from "../../lib/store/db/grantRoles.ts";
import { migrate, NewerSchema } from "../../lib/store/db/migrate.ts";
import { withAurora } from "../shared/aurora.ts";
import { setting } from "../shared/environment.ts";
import { logger, observed } from "../shared/telemetry.ts";

/** With analysts' locks, for each of the two steps. */
const PATIENCE = { seconds: 180 };

/** The only function that connects as the owner. */
export const handler = observed(async () => {
  const secret = await new SecretsManagerClient().send(
    new GetSecretValueCommand({ SecretId: setting("OWNER_SECRET") }),
  );
  const { username, password } = JSON.parse(secret.SecretString!);
  const institutions = setting("INSTITUTIONS").split(",");
  const workerRole = setting("WORKER_ROLE");

  await withAurora({ user: username, password }, async (db) => {
    await migrate(db, PATIENCE).catch((error) => {
      // A rollback calls the earlier release. It can run on a later schema, and a failure would leave the stack stuck.
      if (!(error instanceof NewerSchema)) throw error;
      logger.warn("The schema is that of a later release, and stays as it is");
    });
    await grantRoles(db, { institutions, workerRole }, PATIENCE);
    await allowIamLogins(db, [workerRole, ...institutions.map(analystRole), ...institutions.map(reviewerRole)]);
  });
  logger.info("Schema and roles are up to date", { institutions });
});
