import type { PGlite } from "@electric-sql/pglite";
import PQueue from "p-queue";
import { message } from "./messages.ts";

/** What a user of the session expects to find there when its turn comes again. */
export interface Tenant {
  settings: [name: string, value: string][];
  /** Parse messages, by the name of their statement. */
  statements: Map<string, Buffer>;
}

export interface SharedSession {
  /** Runs `use` while nobody else has the session, with the tenant's settings and prepared statements. */
  turn<Result>(tenant: Tenant, use: () => Promise<Result>): Promise<Result>;
  /** Passes on one message, during a turn, and returns the reply. */
  send(bytes: Buffer): Promise<Buffer>;
  isWanted(): boolean;
  idle(): Promise<void>;
}

export function newTenant(): Tenant {
  const settings = Object.entries({ default_transaction_read_only: "on", TimeZone: "UTC", search_path: "public" });
  return { settings, statements: new Map() };
}

/** PGlite has one session. Its users take turns, so that none runs inside another's transaction or query. */
export function sharedSession(pglite: PGlite, onCrash: () => void): SharedSession {
  const turns = new PQueue({ concurrency: 1 });
  let present: Tenant | undefined;

  async function send(bytes: Buffer): Promise<Buffer> {
    try {
      return Buffer.from(await pglite.execProtocolRaw(bytes));
    } catch (error) {
      // SQL errors are replies. This is the backend ending, after which any call to it would spin for ever.
      onCrash();
      throw error;
    }
  }

  async function moveOut(tenant: Tenant): Promise<void> {
    const pairs = async (query: string) => (await pglite.query<[string, string]>(query, [], { rowMode: "array" })).rows;
    tenant.settings = await pairs(
      "select name, setting from pg_catalog.pg_settings where source = 'session' and name not like 'transaction%'",
    );
    const live = new Set((await pairs("select name from pg_catalog.pg_prepared_statements")).flat());
    for (const name of tenant.statements.keys()) if (name !== "" && !live.has(name)) tenant.statements.delete(name);
  }

  async function moveIn({ settings, statements }: Tenant): Promise<void> {
    await pglite.exec("discard all");
    await pglite.query(
      "select pg_catalog.set_config(pair ->> 0, pair ->> 1, false) from pg_catalog.json_array_elements($1::text::json) pair",
      [JSON.stringify(settings)],
    );
    for (const parse of statements.values()) {
      for (const bytes of [parse, message("S")]) await send(bytes);
    }
  }

  return {
    turn: (tenant, use) =>
      turns.add(
        async () => {
          if (present !== tenant) {
            const leaving = present;
            present = undefined;
            if (leaving) await moveOut(leaving);
            await moveIn(tenant);
            present = tenant;
          }
          return use();
        },
        { throwOnTimeout: true },
      ),
    send,
    isWanted: () => turns.size > 0,
    idle: () => turns.onIdle(),
  };
}
