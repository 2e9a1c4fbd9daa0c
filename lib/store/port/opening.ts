import type { Socket } from "node:net";
import { int32, type MessageReader, message, ready } from "./messages.ts";

const PROTOCOL_3_0 = 196608;
const CANCEL_REQUEST = 80877102;
const ENCRYPTION_REQUESTS = [80877103, 80877104];

/** A session to start, or the key of one whose query is to be cancelled. */
export type Opening = { parameters: Record<string, string>; isNewer: boolean } | { cancel: string };

/** Nothing for anything but a Postgres client, such as a web page's request to this port. */
export async function readOpening(socket: Socket, reader: MessageReader): Promise<Opening | undefined> {
  let bytes = await reader.startup();
  while (bytes && ENCRYPTION_REQUESTS.includes(bytes.readInt32BE(4))) {
    socket.write("N");
    bytes = await reader.startup();
  }
  if (!bytes) return undefined;
  const code = bytes.readInt32BE(4);
  if (code === CANCEL_REQUEST) return { cancel: bytes.toString("hex", 8) };
  if (code >> 16 !== PROTOCOL_3_0 >> 16) return undefined;
  const named = [...bytes.toString("utf8", 8).matchAll(/([^\0]+)\0([^\0]*)\0/g)];
  // What PGOPTIONS holds.
  const options = named.find(([, name]) => name === "options")?.[2]?.matchAll(/(?:-c\s*|--)(\w+)=(\S+)/g) ?? [];
  const parameters = Object.fromEntries([...options, ...named].map(([, name, value]) => [name, value]));
  return { parameters, isNewer: code !== PROTOCOL_3_0 };
}

/** `key` is what the client must quote to cancel its query. */
export function welcome(isNewer: boolean, version: string, key: Buffer): Buffer {
  const parameters = {
    server_version: version,
    server_encoding: "UTF8",
    client_encoding: "UTF8",
    DateStyle: "ISO, MDY",
    TimeZone: "UTC",
    integer_datetimes: "on",
    standard_conforming_strings: "on",
  };
  return Buffer.concat([
    // A newer client is told to fall back on 3.0.
    ...(isNewer ? [message("v", int32(PROTOCOL_3_0), int32(0))] : []),
    message("R", int32(0)),
    ...Object.entries(parameters).map((pair) => message("S", ...pair)),
    message("K", key),
    ready("I"),
  ]);
}
