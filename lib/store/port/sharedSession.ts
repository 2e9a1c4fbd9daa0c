import { ChronoscopeError } from "../../errors.ts";
import { type Backend, startBackend } from "./backend.ts";
import { columnsOf, int16, int32, message, splitMessages, typeOf } from "./messages.ts";

/** What a client expects to find in the session when its turn comes again. */
export interface Tenant {
  settings: Record<string, string>;
  /** Parse messages, by the name of their statement. */
  statements: Map<string, Buffer>;
}

/** All but `waitForTurn`, `isWanted` and `close` are for whoever has the turn. */
export interface SharedSession {
  /** Gives the function that ends the turn, or nothing if `signal` aborts first. */
  waitForTurn(signal: AbortSignal): Promise<(() => void) | undefined>;
  /** Gives the session the tenant's settings and statements. It opens the database again if it was stopped. */
  moveIn(tenant: Tenant): Promise<void>;
  /** Passes on one message, and returns the reply. There is none if `signal` aborts or the database crashes. */
  send(bytes: Buffer, signal?: AbortSignal): Promise<Buffer | undefined>;
  /** The rows of a statement of our own. It leaves the client's unnamed statement alone. */
  ask(query: string): Promise<string[][]>;
  /** Notes the tenant's settings and statements, so that they outlive a restart. Only outside a transaction. */
  remember(tenant: Tenant): Promise<void>;
  isWanted(): boolean;
  close(): Promise<void>;
}

const OWN = "chronoscope_port";
const OWN_ENDING = [message("C", Buffer.from("P"), OWN), message("C", Buffer.from("S"), OWN), message("S")];

/** PGlite has one session. Clients take turns, so that none runs inside another's transaction or query. */
export async function sharedSession(dataFolder: string): Promise<SharedSession> {
  let backend: Backend | undefined = await startBackend(dataFolder);
  let present: Tenant | undefined;
  let lastTurn = Promise.resolve();
  let waiting = 0;

  async function waitForTurn(signal: AbortSignal): Promise<(() => void) | undefined> {
    const previous = lastTurn;
    let end = () => {};
    lastTurn = new Promise((resolve) => {
      end = resolve;
    });
    waiting++;
    await new Promise((resolve) => {
      signal.addEventListener("abort", resolve, { once: true });
      previous.then(resolve);
    });
    waiting--;
    if (!signal.aborted) return end;
    previous.then(end);
    return undefined;
  }

  async function send(bytes: Buffer, signal?: AbortSignal): Promise<Buffer | undefined> {
    const running = backend;
    if (!running) return undefined;
    signal?.addEventListener("abort", running.kill);
    try {
      if (signal?.aborted) throw signal.reason;
      return await running.send(bytes);
    } catch {
      // SQL errors are replies. This is the backend ending.
      backend = present = undefined;
      await running.kill();
      return undefined;
    } finally {
      signal?.removeEventListener("abort", running.kill);
    }
  }

  async function ask(query: string, ...values: string[]): Promise<string[][]> {
    const parameters = values.map((value) => Buffer.from(value)).flatMap((value) => [int32(value.length), value]);
    const bind = message("B", OWN, OWN, int16(0), int16(values.length), ...parameters, int16(0));
    const messages = [message("P", OWN, query, int16(0)), bind, message("E", OWN, int32(0)), ...OWN_ENDING];
    const replies = splitMessages((await send(Buffer.concat(messages))) ?? message("E"));
    if (replies.some((reply) => typeOf(reply) === "E"))
      throw new ChronoscopeError("A session could not be given its client's settings.");
    return replies.filter((reply) => typeOf(reply) === "D").map(columnsOf);
  }

  async function remember(tenant: Tenant): Promise<void> {
    const settings = await ask(
      "select name, setting from pg_catalog.pg_settings where source = 'session' and name not like 'transaction%'",
    );
    tenant.settings = Object.fromEntries(settings);
    const live = new Set((await ask("select name from pg_catalog.pg_prepared_statements")).flat());
    for (const name of tenant.statements.keys()) if (name !== "" && !live.has(name)) tenant.statements.delete(name);
  }

  async function moveIn(tenant: Tenant): Promise<void> {
    if (present === tenant) return;
    const leaving = present;
    present = undefined;
    // A tenant that has spoilt the session for this only loses its settings.
    if (leaving) await remember(leaving).catch(() => {});
    backend ??= await startBackend(dataFolder);
    await send(message("Q", "discard all"));
    await ask(
      "select pg_catalog.set_config(key, value, false) from pg_catalog.json_each_text($1::text::json)",
      JSON.stringify(tenant.settings),
    );
    for (const parse of tenant.statements.values()) {
      for (const bytes of [parse, message("S")]) await send(bytes);
    }
    present = tenant;
  }

  return {
    waitForTurn,
    moveIn,
    send,
    ask,
    remember,
    isWanted: () => waiting > 0,
    close: () => lastTurn.then(() => backend?.close()),
  };
}
