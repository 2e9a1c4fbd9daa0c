import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { TLSSocket } from "node:tls";
import pg from "pg";

export type Aurora = Awaited<ReturnType<typeof startAurora>>;

interface AuroraOptions {
  serverUrl: string;
  /** Part of the name of every role that the deployment creates, since roles are shared by a server's databases. */
  unique: string;
  owner: string;
  folder: string;
  /** Whether the IAM role that signed a token may log in as that user. */
  mayConnect(role: string, user: string): boolean;
}

const SSL_REQUEST_LENGTH = 8;
const ASK_FOR_PASSWORD = Buffer.from([0x52, 0, 0, 0, 8, 0, 0, 0, 3]);

/**
 * A new database on the Postgres server, behind a port that behaves as Aurora's does: it takes only TLS, wants an IAM
 * token from members of rds_iam and a password from the owner, and the owner is no superuser.
 * The server itself must trust connections from this machine.
 */
export async function startAurora({ serverUrl, unique, owner, folder, mayConnect }: AuroraOptions) {
  const url = new URL(serverUrl);
  const server = new pg.Pool({ connectionString: url.href, max: 1 });
  const database = `chronoscope_${unique}`;
  async function dropAll(): Promise<void> {
    await server.query(`drop database if exists ${database} with (force)`);
    const roles = await server.query("select rolname from pg_roles where strpos(rolname, $1) > 0 order by oid desc", [
      unique,
    ]);
    for (const { rolname } of roles.rows) await server.query(`drop role ${pg.escapeIdentifier(rolname)}`);
  }
  // An interrupted run of the same name may have left them.
  await dropAll();
  // Other runs may be using rds_iam, so it is left on the server. It has no rights.
  await server.query(
    "do $$ begin create role rds_iam; exception when duplicate_object or unique_violation then end $$",
  );
  await server.query(`create role ${owner} login createrole; grant rds_iam to ${owner} with admin option`);
  await server.query(`create database ${database} owner ${owner} template template0 encoding 'UTF8'`);
  const superuser = new pg.Pool({ connectionString: new URL(`/${database}`, url).href, max: 2 });
  // Dropping the database can cut a connection that is still closing.
  superuser.on("error", () => {});

  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const login = { username: owner, password: randomUUID() };
  const open = new Set<Socket>();
  const state = { down: false, connections: 0 };

  async function accepts(user: string, password: string): Promise<boolean> {
    if (user === owner) return password === login.password;
    const token = new URLSearchParams(password.split("?")[1]);
    const { rows } = await server.query("select pg_has_role($1, 'rds_iam', 'member') as iam", [user]);
    return (
      rows[0].iam && token.get("DBUser") === user && mayConnect(token.get("X-Amz-Credential")!.split("/")[0]!, user)
    );
  }

  async function serve(socket: Socket): Promise<void> {
    const [greeting] = await once(socket, "data");
    if (state.down || greeting.length !== SSL_REQUEST_LENGTH) throw new Error("Refused");
    socket.write("S");
    const client = new TLSSocket(socket, { isServer: true, key: readFileSync(key), cert: readFileSync(certificate) });
    client.on("error", () => socket.destroy());
    const [startup]: Buffer[] = await once(client, "data");
    client.write(ASK_FOR_PASSWORD);
    const [answer]: Buffer[] = await once(client, "data");
    const fields = startup!.toString("utf8", 8).split("\0");
    if (!(await accepts(fields[fields.indexOf("user") + 1]!, answer!.toString("utf8", 5, answer!.length - 1)))) {
      throw new Error("Refused");
    }
    fields[fields.indexOf("database") + 1] = database;
    const forwarded = Buffer.concat([startup!.subarray(0, 8), Buffer.from(fields.join("\0"))]);
    forwarded.writeUInt32BE(forwarded.length);
    const upstream = connect({ host: url.hostname, port: Number(url.port || 5432), noDelay: true });
    upstream.write(forwarded);
    pipeline(client, upstream, client, () => socket.destroy());
  }

  const front = createServer({ noDelay: true }, (socket) => {
    state.connections++;
    open.add(socket);
    socket.on("error", () => {}).on("close", () => open.delete(socket));
    serve(socket).catch(() => socket.destroy());
  }).listen(0, "127.0.0.1");
  await once(front, "listening");

  function setDown(down: boolean): void {
    state.down = down;
    if (down) for (const socket of open) socket.destroy();
  }

  return {
    port: (front.address() as AddressInfo).port,
    certificate,
    login,
    superuser,
    /** An outage also cuts the connections that are open. */
    setDown,
    connections: () => ({ made: state.connections, open: open.size }),
    async stop() {
      setDown(true);
      front.close();
      await superuser.end();
      await dropAll();
      await server.end();
    },
  };
}
