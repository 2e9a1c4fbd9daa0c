import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// No test may reach AWS or a metadata address: port 9 on loopback refuses at once.
const offline = {
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  CDK_DISABLE_CLI_TELEMETRY: "true",
  DATABASE_URL: "",
};

const withServer = {
  TEST_DATABASE_URL: process.env.TEST_DATABASE_URL ?? "postgres://postgres@127.0.0.1:5432/postgres",
};

const suite = (name, options) => ({
  test: {
    name,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: "100%",
    ...options,
    env: { ...offline, ...options.env },
  },
});

export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    projects: [
      suite("unit", { include: ["test/**/*.test.ts"], exclude: ["test/servers/**", "test/corpora/**"] }),
      // The database tests run twice: on PGlite above, and on a server here.
      suite("servers", {
        include: ["test/servers/**/*.test.ts", "test/database/**/*.test.ts"],
        exclude: ["test/servers/viewer/**"],
        // Each of these files starts several processes of its own.
        maxWorkers: 1,
        env: withServer,
      }),
      // One worker keeps the browser, the databases and the models for all of these files.
      suite("viewer", { include: ["test/servers/viewer/*.test.ts"], maxWorkers: 1, isolate: false, env: withServer }),
      suite("corpora", { include: ["test/corpora/**/*.test.ts"] }),
    ],
  },
});
