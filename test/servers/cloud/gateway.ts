import { type IncomingHttpHeaders, type IncomingMessage, type RequestListener, request } from "node:http";
import { pipeline, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Invocation } from "./lambda.ts";
import type { Allows, Call } from "./policies.ts";
import { ACCOUNT, REGION } from "./resolveTemplates.ts";

interface GatewayOptions {
  motoEndpoint: string;
  keyArn: string;
  allows: Allows;
  /** Collects each call that was refused. */
  refused: string[];
  invoke(arn: string, event: unknown): Promise<Invocation>;
}

/** Stands before moto and adds what it lacks: it holds each call to its role's policy, and it runs our bundles. */
export function gateway({ motoEndpoint, keyArn, allows, refused, invoke }: GatewayOptions): RequestListener {
  return async (incoming, response) => {
    const [role = "", , , service = ""] = /Credential=([^,]+)/
      .exec(incoming.headers.authorization ?? "")![1]!
      .split("/");
    const body = service === "s3" ? undefined : await buffer(incoming);
    const call = callOf(service, incoming, body);
    const denied = [call, ...keyUse(service, call, keyArn)].find((needed) => !allows(role, needed));
    if (denied) {
      refused.push(`${role} ${denied.action} ${denied.resource}`);
      incoming.resume();
      const error =
        service === "s3" ? "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>" : "{}";
      response.writeHead(403, { "x-amzn-errortype": "AccessDeniedException" }).end(error);
    } else if (service === "lambda") {
      const { result, error } = await invoke(call.resource, JSON.parse(String(body)));
      response.writeHead(200, error ? { "x-amz-function-error": "Unhandled" } : {});
      response.end(JSON.stringify(error ? { errorMessage: error } : result));
    } else {
      const { expect: _, ...headers } = incoming.headers;
      const forwarded = request(motoEndpoint, { method: incoming.method, path: incoming.url, headers }, (answer) =>
        pipeline(answer, response.writeHead(answer.statusCode!, asS3Would(answer.headers)), () => {}),
      );
      pipeline(body ? Readable.from([body]) : incoming, forwarded, (error) => error && response.destroy());
    }
  };
}

/** S3 ends the checksum of a multipart object with its number of parts. Without that, the SDK sees a corrupt object. */
function asS3Would(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const parts = /-\d+(?="$)/.exec(headers.etag ?? "")?.[0];
  const checksum = headers["x-amz-checksum-crc32"];
  return parts && checksum && !checksum.includes("-")
    ? { ...headers, "x-amz-checksum-crc32": checksum + parts }
    : headers;
}

function callOf(service: string, { method, url = "", headers }: IncomingMessage, body: Buffer | undefined): Call {
  const [path = "", query] = url.split("?");
  if (service === "s3") return s3Call(method, decodeURIComponent(path), new URLSearchParams(query));
  if (service === "lambda")
    return { action: "lambda:InvokeFunction", resource: decodeURIComponent(path.split("/")[3]!) };
  const { QueueUrl, SecretId } = JSON.parse(String(body));
  return {
    action: `${service}:${String(headers["x-amz-target"]).split(".").at(-1)}`,
    resource: SecretId ?? `arn:aws:sqs:${REGION}:${ACCOUNT}:${QueueUrl.split("/").at(-1)}`,
  };
}

function s3Call(method: string | undefined, path: string, query: URLSearchParams): Call {
  const resource = `arn:aws:s3:::${path.slice(1).replace(/\/$/, "")}`;
  if (query.has("list-type"))
    return { action: "s3:ListBucket", resource, context: { "s3:prefix": query.get("prefix") ?? "" } };
  if (method === "PUT" || method === "POST") return { action: "s3:PutObject", resource };
  if (query.has("uploadId")) return { action: "s3:AbortMultipartUpload", resource };
  const verb = method === "DELETE" ? "Delete" : "Get";
  return { action: `s3:${verb}Object${query.has("versionId") ? "Version" : ""}`, resource };
}

/** What S3 and SQS ask of KMS in the caller's name. */
function keyUse(service: string, { action }: Call, resource: string): Call[] {
  const context = { "kms:ViaService": `${service}.${REGION}.amazonaws.com` };
  if (/GetObject|ReceiveMessage/.test(action)) return [{ action: "kms:Decrypt", resource, context }];
  if (!/PutObject|SendMessage/.test(action)) return [];
  return ["kms:Decrypt", "kms:GenerateDataKey"].map((use) => ({ action: use, resource, context }));
}
