import type { Command } from "commander";
import { UsageError } from "../../errors.ts";
import { checkInstitution } from "../../store/institution.ts";
import { localOptions, withDatabase } from "../globalOptions.ts";
import { print, printTable } from "../terminal.ts";

export function addRolesCommand(program: Command): void {
  program
    .command("roles")
    .description("on your own Postgres server, give each institution an analyst's role and a reviewer's")
    .argument("<institutions...>", "all of them: one that is left out loses its access")
    .action(async (names: string[], _: unknown, command: Command) => {
      const institutions = [...new Set(names.map(checkInstitution))];
      if (!localOptions(command).databaseUrl) {
        throw new UsageError("The embedded database has no roles. Set DATABASE_URL to a server, as its owner.");
      }
      const { analystRole, grantRoles, reviewerRole } = await import("../../store/db/grantRoles.ts");
      await withDatabase(command, (db) => grantRoles(db, { institutions }));
      printTable(
        ["institution", "reads", "reads and reviews"],
        institutions.map((name) => [name, analystRole(name), reviewerRole(name)]),
      );
      print(
        `\nThey cannot log in. Give one to each person, as in: CREATE USER ann IN ROLE "${reviewerRole(institutions[0]!)}"`,
      );
    });
}
