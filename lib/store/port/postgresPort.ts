import { randomBytes, randomUUID } from "node:crypto";
import { createServer, type Server, type Socket } from "node:net";
import { failure, messageReader } from "./messages.ts";
import { readOpening, welcome } from "./opening.ts";
import { type Client, serveClient } from "./serveClient.ts";
import { sharedSession } from "./sharedSession.ts";

const OWN_PREFIX = "chronoscope-serve-";

/** A client may give the first two as it connects. */
const SETTINGS = { statement_timeout: "0", default_transaction_read_only: "on" };
const FIXED_SETTINGS = { TimeZone: "UTC", search_path: "public", wal_recycle: "off" };

export interface PostgresPort {
  /** Not yet listening. */
  server: Server;
  /** The database that Chronoscope's own clients ask for. No other server has it, so a stale address fails. */
  ownDatabase: string;
  /** Once the server's sockets are closed. */
  close(): Promise<void>;
}

/** Opens a data folder's database for clients of Postgres. The caller holds the folder's lock. */
export async function postgresPort(dataFolder: string, onError: (error: unknown) => void): Promise<PostgresPort> {
  const session = await sharedSession(dataFolder);
  const version = (await session.ask("show server_version"))[0]![0]!;
  const ownDatabase = OWN_PREFIX + randomUUID();
  const clients = new Map<string, Client>();

  async function accept(socket: Socket): Promise<void> {
    const reader = messageReader(socket);
    const opening = await readOpening(socket, reader);
    if (!opening) return;
    if ("cancel" in opening) return clients.get(opening.cancel)?.cancel();
    const { parameters, isNewer } = opening;
    const isOwn = parameters.database === ownDatabase;
    if (!isOwn && parameters.database?.startsWith(OWN_PREFIX)) {
      return void socket.write(failure("FATAL", "3D000", "This port now serves another data folder."));
    }
    const given = Object.entries(SETTINGS).map(([name, value]) => [name, parameters[name] ?? value]);
    const settings = { ...Object.fromEntries(given), ...FIXED_SETTINGS };
    const key = randomBytes(8);
    socket.write(welcome(isNewer, version, key));
    const client = serveClient(socket, reader, session, { settings, mayLinger: isOwn });
    clients.set(key.toString("hex"), client);
    await client.left.finally(() => clients.delete(key.toString("hex")));
  }

  const server = createServer({ noDelay: true }, (socket) => {
    // A client that vanishes ends its reader, which is all that needs to happen.
    socket.on("error", () => {});
    accept(socket)
      .catch(onError)
      .finally(() => socket.destroySoon());
  });
  return { server, ownDatabase, close: session.close };
}
