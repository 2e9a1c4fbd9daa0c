import { S3Client } from "@aws-sdk/client-s3";
import { Signer } from "@aws-sdk/rds-signer";
import type { Services } from "../../lib/pipeline/services.ts";
import { s3Store } from "../../lib/store/objects/s3Store.ts";
import { withAurora } from "./aurora.ts";
import { setting } from "./environment.ts";
import { requestExtraction } from "./messages.ts";

const s3 = new S3Client({ requestHandler: { connectionTimeout: 5000 } });
export const inbox = s3Store(s3, setting("INBOX_BUCKET"));
export const reports = s3Store(s3, setting("REPORTS_BUCKET"));
const work = s3Store(s3, setting("WORK_BUCKET"));
const models = s3Store(s3, setting("MODELS_BUCKET"));

const user = setting("WORKER_ROLE");
// A token is signed here, with no call to AWS, and is checked only when a connection opens.
const signer = new Signer({ hostname: setting("PGHOST"), port: Number(setting("PGPORT")), username: user });

export const withServices = <Result>(use: (services: Services) => Promise<Result>) =>
  withAurora({ user, password: () => signer.getAuthToken() }, (db) =>
    use({ db, work, models, dispatch: requestExtraction }),
  );
