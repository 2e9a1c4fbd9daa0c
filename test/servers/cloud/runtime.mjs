// What Lambda's runtime does for a bundle: load it once, then call its handler for each event.
import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";

const [file, name] = process.env._HANDLER.split(".");
const loading = import(pathToFileURL(`${file}.js`).href);

process.on("disconnect", () => process.exit());
process.on("message", async ({ event, timeoutMs }) => {
  const handler = (await loading)[name];
  const deadline = Date.now() + timeoutMs;
  const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() };
  const outcome = await handler(event, context).then(
    (result) => ({ result }),
    (error) => {
      console.error(error);
      return { error: error.message };
    },
  );
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  process.send({ ...outcome, peakMegabytes: maxRSS / 1024, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 });
});
