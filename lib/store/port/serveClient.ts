import type { Socket } from "node:net";
import { fatal, int32, message, messageReader, statementOf, typeOf } from "./messages.ts";
import { newTenant, type SharedSession } from "./sharedSession.ts";

const PROTOCOL_3_0 = 196608;
const ENCRYPTION_REQUESTS = [80877103, 80877104];
/** Query, Parse, Bind, Describe, Execute, Close, Flush and Sync. */
const PASSED_ON = "QPBDECHS";
/** How long a client may sit in a transaction while others wait for the session. */
const PATIENCE_MS = 5000;

const READY = message("Z", Buffer.from("I"));

type Reader = ReturnType<typeof messageReader>;

/** Speaks Postgres to one client, until it leaves. */
export async function serveClient(socket: Socket, session: SharedSession, version: string) {
  const reader = messageReader(socket);
  if (!(await greet(socket, reader, version))) return;
  const tenant = newTenant();

  async function next(): Promise<Buffer | undefined> {
    const bytes = await reader.next();
    return bytes && PASSED_ON.includes(typeOf(bytes)) ? withoutCopyIn(bytes) : undefined;
  }

  async function nextOrEviction(): Promise<Buffer | undefined> {
    let watch: NodeJS.Timeout | undefined;
    const eviction = new Promise<undefined>((resolve) => {
      watch = setInterval(() => {
        if (!session.isWanted()) return;
        const reason =
          "Your open transaction kept others from the embedded database's one session. Turn on autocommit.";
        socket.write(fatal("25P03", reason));
        resolve(undefined);
      }, PATIENCE_MS);
    });
    return Promise.race([next(), eviction]).finally(() => clearInterval(watch));
  }

  /** Passes messages on until the session is outside any transaction. False if the client went first. */
  async function converse(first: Buffer): Promise<boolean> {
    for (let bytes: Buffer | undefined = first; bytes; bytes = await nextOrEviction()) {
      const reply = await session.send(bytes);
      if (typeOf(bytes) === "P" && reply.length > 0 && typeOf(reply) !== "E") {
        tenant.statements.set(statementOf(bytes), Buffer.from(bytes));
      }
      socket.write(reply);
      if ("QS".includes(typeOf(bytes)) && reply.subarray(-READY.length).equals(READY)) return true;
    }
    for (const bytes of [message("S"), message("Q", "rollback")]) await session.send(bytes);
    return false;
  }

  for (let first = await next(); first; first = await next()) {
    if (!(await session.turn(tenant, converse.bind(null, first)))) return;
  }
}

/** PGlite cannot wait for a client's rows, and would crash, so the statement becomes one that says so. */
function withoutCopyIn(bytes: Buffer): Buffer {
  const text = "QP".includes(typeOf(bytes)) ? bytes.toString("latin1", 5) : "";
  if (!/\bcopy\b/i.test(text) || !/\bfrom\s+stdin\b/i.test(text)) return bytes;
  const refusal = "do $$ begin raise feature_not_supported using message = 'This port cannot COPY rows in.'; end $$";
  return typeOf(bytes) === "Q" ? message("Q", refusal) : message("P", statementOf(bytes), refusal, Buffer.alloc(2));
}

/** False for anything but a Postgres client's opening, such as a web page's request to this port. */
async function greet(socket: Socket, reader: Reader, version: string): Promise<boolean> {
  let code = (await reader.startup())?.readInt32BE(4);
  while (code !== undefined && ENCRYPTION_REQUESTS.includes(code)) {
    socket.write("N");
    code = (await reader.startup())?.readInt32BE(4);
  }
  if (code === undefined || code >> 16 !== PROTOCOL_3_0 >> 16) return false;
  const parameters = {
    server_version: version,
    server_encoding: "UTF8",
    client_encoding: "UTF8",
    DateStyle: "ISO, MDY",
    TimeZone: "UTC",
    integer_datetimes: "on",
    standard_conforming_strings: "on",
  };
  socket.write(
    Buffer.concat([
      // A newer client is told to fall back on 3.0.
      ...(code === PROTOCOL_3_0 ? [] : [message("v", int32(PROTOCOL_3_0), int32(0))]),
      message("R", int32(0)),
      ...Object.entries(parameters).map((pair) => message("S", ...pair)),
      message("K", int32(1), int32(0)),
      READY,
    ]),
  );
  return true;
}
