import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { packagePath } from "../../lib/packagePath.ts";

export interface Resource {
  Type: string;
  // biome-ignore lint/suspicious/noExplicitAny: a template's properties have a shape for each of hundreds of types
  Properties: Record<string, any>;
  DependsOn?: string[];
  DeletionPolicy?: string;
}

export interface StackTemplate {
  Resources: Record<string, Resource>;
  Outputs: Record<string, { Value: unknown; Export?: { Name: string } }>;
}

export interface Assembly {
  /** Outside the checkout, so that a bundle in it finds no node_modules and no models but its own. */
  folder: string;
  stateful: StackTemplate;
  stateless: StackTemplate;
}

/** Runs the app of cdk.json as the CDK's command line would, without the command line's calls to the network. */
export async function synthesize(settings: Record<string, string>): Promise<Assembly> {
  const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));
  const { app, context } = readJson(packagePath("cdk.json"));
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-synth-"));
  await promisify(execFile)("sh", ["-c", app], {
    cwd: packagePath(),
    env: { PATH: process.env.PATH, CDK_OUTDIR: folder, CDK_CONTEXT_JSON: JSON.stringify({ ...context, ...settings }) },
  });
  const template = (stack: string) =>
    readJson(join(folder, `${settings.name ?? "chronoscope"}-${stack}.template.json`));
  return { folder, stateful: template("stateful"), stateless: template("stateless") };
}

export function bundleFolder({ folder }: Assembly, lambda: Resource): string {
  return join(folder, `asset.${lambda.Properties.Code.S3Key.replace(".zip", "")}`);
}
