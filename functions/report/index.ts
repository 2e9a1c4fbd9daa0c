import type { BatchRef } from "../../lib/pipeline/services.ts";
import { reportKey } from "../../lib/pipeline/upload/reportLocation.ts";
import { batchReport } from "../../lib/store/queue/batchStatus.ts";
import { setting } from "../shared/environment.ts";
import { queueHandler } from "../shared/queueHandler.ts";
import { reports } from "../shared/services.ts";

// Every request writes the present state, so their order does not matter.
export const handler = queueHandler(setting("REPORT_QUEUE"), async ({ db }, body) => {
  const batch: BatchRef = JSON.parse(body);
  const report = await batchReport(db, batch);
  if (report) await reports.put(reportKey(batch), Buffer.from(JSON.stringify(report, null, 2)));
  else await reports.delete(reportKey(batch));
});
