import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { UsageError } from "../../errors.ts";
import {
  addMention,
  type Recorded,
  type Reviewer,
  reviewMention,
  reviewSegment,
  STATUSES,
  undoReview,
} from "../../pipeline/review/index.ts";
import { describeError } from "../../pipeline/safeError.ts";
import type { Database } from "../../store/db/database.ts";
import { DOMAINS } from "../../terminology/domains.ts";

export interface VerdictOptions {
  institution: string;
  reviewer: string;
  onError(error: unknown): void;
}

const LARGEST_BODY = 64 * 1024;

// Postgres cannot hold NUL.
const text = (longest: number) =>
  z
    .string()
    .max(longest)
    .regex(/^[^\0]*$/);
const id = text(36);
const verdict = z.enum(["confirmed", "rejected", "corrected"]);
const span = { start: z.int(), end: z.int() };
const corrections = {
  concept: text(200).optional(),
  domain: z.enum(DOMAINS).optional(),
  status: z.enum(STATUSES).optional(),
  date: text(40).nullable().optional(),
  cohort: text(LARGEST_BODY).optional(),
};

const MENTION = z.strictObject({ eventId: id, start: z.int().optional(), verdict, ...corrections });
const MISSED = z.strictObject({ documentId: id, ...span, words: text(LARGEST_BODY).optional(), ...corrections });
const SEGMENT = z.strictObject({
  nodeId: id,
  verdict,
  span: z.strictObject(span).optional(),
  parentId: id.nullable().optional(),
});
const UNDO = z.strictObject({ reviewId: id.optional() });

/**
 * A browser names the page that posts in `Origin`, which no page can set. A form cannot send JSON, and a script of
 * another site must ask first, and gets no leave.
 */
function isFromOwnPage({ req }: Context): boolean {
  return (
    req.header("Origin")?.toLowerCase() === `http://${req.header("Host")}`.toLowerCase() &&
    (req.header("Sec-Fetch-Site") ?? "same-origin") === "same-origin" &&
    /^application\/json\s*(;|$)/i.test(req.header("Content-Type") ?? "")
  );
}

/** The only routes that change anything. Each answers with what it recorded, or with an `error` to show. */
export function verdictRoutes(db: Database, { institution, reviewer, onError }: VerdictOptions): Hono {
  const routes = new Hono();
  const limit = bodyLimit({ maxSize: LARGEST_BODY, onError: (c) => c.json({ error: "That is too long." }, 413) });

  function route<Body extends object>(
    path: string,
    schema: z.ZodType<Body>,
    record: (by: Reviewer, body: Body) => Promise<Recorded | undefined>,
  ): void {
    routes.post(
      path,
      async (c, next) => (isFromOwnPage(c) ? next() : c.json({ error: "Only the viewer's own pages can post." }, 403)),
      limit,
      async (c) => {
        const { data, error } = schema.safeParse(await c.req.json().catch(() => undefined));
        if (error) return c.json({ error: `The ${error.issues[0]!.path.join(" ") || "request"} cannot be read.` }, 400);
        const by = { institution, reviewer, cohort: (data as Pick<Reviewer, "cohort">).cohort };
        const recorded = await record(by, data);
        return recorded ? c.json(recorded) : c.json({ error: "There is nothing to undo." }, 404);
      },
    );
  }

  route("/review/mention", MENTION, (by, body) => reviewMention(db, by, body));
  route("/review/missed", MISSED, (by, body) => addMention(db, by, body));
  route("/review/segment", SEGMENT, (by, body) => reviewSegment(db, by, body));
  route("/review/undo", UNDO, (by, { reviewId }) => undoReview(db, by, reviewId));
  routes.onError((error, c) => {
    if (error instanceof UsageError) return c.json({ error: error.message }, 422);
    onError(error);
    return c.json({ error: `Nothing was recorded: ${describeError(error)}` }, 500);
  });
  return routes;
}
