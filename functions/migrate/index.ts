import { GetSecretValueCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { sql } from "drizzle-orm";
import { analystRole, grantRoles } from "../../lib/store/db/grantRoles.ts";
import { migrate } from "../../lib/store/db/migrate.ts";
import { withAurora } from "../shared/aurora.ts";
import { setting } from "../shared/environment.ts";
import { logger, observed } from "../shared/telemetry.ts";

/** The only function that connects as the owner. */
export const handler = observed(async () => {
  const secret = await new SecretsManagerClient().send(
    new GetSecretValueCommand({ SecretId: setting("OWNER_SECRET") }),
  );
  const { username, password } = JSON.parse(secret.SecretString!);
  const institutions = setting("INSTITUTIONS").split(",");
  const workerRole = setting("WORKER_ROLE");

  await withAurora({ user: username, password }, async (db) => {
    await migrate(db);
    await grantRoles(db, { institutions, workerRole });
    // Never make the owner a member of these roles: whoever belongs to rds_iam can no longer log in with a password.
    for (const role of [workerRole, ...institutions.map(analystRole)]) {
      await db.orm.execute(sql`alter role ${sql.identifier(role)} login`);
      await db.orm.execute(sql`grant rds_iam to ${sql.identifier(role)}`);
    }
  });
  logger.info("Schema and roles are up to date", { institutions });
});
