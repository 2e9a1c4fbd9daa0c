import { GetQueueAttributesCommand } from "@aws-sdk/client-sqs";
import { dispatchChunks, sendChunks } from "../../lib/pipeline/intake/dispatchChunks.ts";
import type { Services } from "../../lib/pipeline/services.ts";
import { unfinishedChunks } from "../../lib/store/queue/chunks.ts";
import { setting } from "../shared/environment.ts";
import { sqs } from "../shared/messages.ts";

/**
 * Queues the chunks that were never sent. When the queue is empty, it queues every unfinished chunk, since its
 * message must have expired, been purged or gone with the stack. A chunk that runs twice is stored once.
 */
export async function dispatchLost(services: Services): Promise<void> {
  const { Attributes = {} } = await sqs.send(
    new GetQueueAttributesCommand({
      QueueUrl: setting("EXTRACT_QUEUE"),
      AttributeNames: [
        "ApproximateNumberOfMessages",
        "ApproximateNumberOfMessagesDelayed",
        "ApproximateNumberOfMessagesNotVisible",
      ],
    }),
  );
  if (Object.values(Attributes).some((count) => count !== "0")) await dispatchChunks(services);
  else await sendChunks(services, await unfinishedChunks(services.db.orm, {}));
}
