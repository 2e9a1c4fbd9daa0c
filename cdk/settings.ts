import { z } from "zod";
import { UsageError } from "../lib/errors.ts";
import { DEFAULT_MINIMUMS, MIN_HELD_OUT } from "../lib/pipeline/retrain/minimums.ts";
import { isInstitution } from "../lib/store/institution.ts";

/** `-c key=a,b` gives a string, and cdk.json may give an array. */
const list = <T extends z.ZodType>(item: T, error?: string) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.split(/[\s,]+/).filter(Boolean) : value),
    z.array(item, error),
  );

const institutionName = z.string().refine(isInstitution, 'Use up to 40 letters, digits, "-" and "_"');

const schema = z
  .object({
    institutions: list(institutionName, "Name them, as in: -c institutions=north,south")
      .transform((names) => [...new Set(names)].sort())
      .refine(
        (names) => new Set(names.map((name) => name.toLowerCase())).size === names.length,
        "Names must differ by more than letter case, as those of IAM roles do",
      )
      // Each takes three of the 500 resources that a stack can hold.
      .refine((names) => names.length >= 1 && names.length <= 100, "Name from 1 to 100 institutions")
      // They reach `migrate` in its environment, where Lambda allows 4 KB for all variables together.
      .refine((names) => names.join().length <= 3000, "Use shorter names: together they may take 3,000 characters"),
    /** Begins the names of stacks, buckets and roles. Change it for a second deployment in one account. */
    name: z
      .string()
      .regex(/^[a-z][a-z0-9]{2,14}$/, "Use 3 to 15 lower-case letters and digits")
      .default("chronoscope"),
    /** Lets an institution's own AWS account assume its roles, in place of this account. */
    accounts: list(z.string().regex(/^[^=]+=\d{12}$/, "Write each as INSTITUTION=123456789012"))
      .default([])
      .transform((pairs) => new Map(pairs.map((pair) => pair.split("=") as [string, string]))),
    alarmEmail: z.email().optional(),
    /** Change it if it overlaps a network that analysts come from. It cannot change after the first deploy. */
    vpcCidr: z.cidrv4().default("10.42.0.0/20"),
    /** Peered or VPN networks that may reach Postgres directly. */
    analystNetworks: list(z.cidrv4()).default([]),
    /** Turn it off when all analysts come through `analystNetworks`. */
    tunnel: z.union([z.boolean(), z.stringbool()]).default(true),
    /** Guards the stateful stack and the database against deletion. Turn it off for a first deploy or a teardown. */
    protect: z.union([z.boolean(), z.stringbool()]).default(true),
    /** Aurora retires minor versions, so a later first deploy may need a newer one. */
    postgresVersion: z
      .string()
      .regex(/^\d+\.\d+$/)
      .default("17.9"),
    /** In Aurora capacity units. Raise it together with `extractConcurrency`. */
    maxCapacity: z.coerce.number().min(2).max(256).default(8),
    extractConcurrency: z.coerce.number().int().min(2).max(200).default(8),
    /** How many labelled documents retraining needs. */
    minNotes: z.coerce.number().int().gt(MIN_HELD_OUT.notes).default(DEFAULT_MINIMUMS.notes),
    minGuidelines: z.coerce.number().int().gt(MIN_HELD_OUT.guidelines).default(DEFAULT_MINIMUMS.guidelines),
    /** An EventBridge expression, in UTC. */
    retrainSchedule: z
      .string()
      .regex(/^(cron|rate)\(.+\)$/)
      .default("cron(0 3 ? * SUN *)"),
  })
  .refine(({ accounts, institutions }) => [...accounts.keys()].every((name) => institutions.includes(name)), {
    path: ["accounts"],
    error: "Each account must belong to one of the institutions",
  });

export type Settings = z.infer<typeof schema>;

export function readSettings(context: unknown): Settings {
  const result = schema.safeParse(context);
  if (!result.success) throw new UsageError(`The deployment's settings are wrong:\n${z.prettifyError(result.error)}`);
  return result.data;
}
