import { randomBytes } from "node:crypto";
import pg from "pg";
import { openDatabase } from "../../lib/pipeline/local/openDatabase.ts";
import { analystRole, grantRoles, reviewerRole } from "../../lib/store/db/grantRoles.ts";
import { withScratchDatabase } from "../scratchDatabase.ts";
import { fillDatabase } from "./fillDatabase.ts";
import { fillGuidelines } from "./fillGuidelines.ts";

/** Runs `use` on a filled database of the server at DATABASE_URL. Its user may take on the institution's analyst role. */
export async function withMillionEvents(
  use: (databaseUrl: string, institution: string) => Promise<void>,
): Promise<void> {
  const server = process.env.DATABASE_URL;
  if (!server) throw new Error("Set DATABASE_URL to a Postgres server on which you may create databases and roles.");
  const institution = `bench${randomBytes(4).toString("hex")}`;
  const role = pg.escapeIdentifier(analystRole(institution));
  const admin = new pg.Client(server);
  await admin.connect();
  try {
    await withScratchDatabase(server, async (databaseUrl) => {
      const db = await openDatabase({ data: "", databaseUrl });
      const client = new pg.Client(databaseUrl);
      await client.connect();
      try {
        await grantRoles(db, { institutions: [institution] });
        await fillDatabase(client, institution);
        await fillGuidelines(db, institution);
        await client.query(`GRANT ${role} TO CURRENT_USER`);
      } finally {
        await client.end();
        await db.close();
      }
      await use(databaseUrl, institution);
    });
  } finally {
    await admin.query(`DROP ROLE IF EXISTS ${role}, ${pg.escapeIdentifier(reviewerRole(institution))}`);
    await admin.end();
  }
}
