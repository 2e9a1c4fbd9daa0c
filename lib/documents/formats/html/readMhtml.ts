import { InputError } from "../../../errors.ts";
import type { Document, ReadOptions } from "../../document.ts";
import { readHtml } from "./readHtml.ts";

/** The page in a web archive, as Word and its exporters write one. Its pictures are passed over. */
export function readMhtml(file: Buffer, { encoding }: ReadOptions): Document {
  const source = file.toString("latin1");
  const boundary = /\bboundary="?([^"\r\n;]+)/i.exec(source)?.[1];
  for (const part of boundary ? source.split(`--${boundary}`).slice(1) : [source]) {
    const end = part.search(/\n\r?\n/);
    const [headers, body] = [part.slice(0, Math.max(end, 0)), part.slice(end)];
    if (!/^content-type: *text\/html/im.test(headers)) continue;
    const transfer = /^content-transfer-encoding: *(\S+)/im.exec(headers)?.[1]?.toLowerCase();
    const bytes = Buffer.from(
      transfer === "quoted-printable" ? unquoted(body) : body,
      transfer === "base64" ? "base64" : "latin1",
    );
    return readHtml(bytes, /\bcharset="?([\w.:-]+)/i.exec(headers)?.[1] ?? encoding);
  }
  throw new InputError("The MHTML file is broken: it holds no HTML page");
}

const unquoted = (body: string) =>
  body.replace(/=(?:\r?\n|([\dA-F]{2}))/gi, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : "",
  );
