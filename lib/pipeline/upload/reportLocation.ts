import type { BatchRef } from "../services.ts";

/** Functions never write to the inbox, so reports have a bucket of their own, which an uploader finds by this name. */
export const reportsBucketOf = (inboxBucket: string) => `${inboxBucket}-reports`;

export const reportKey = ({ institution, kind, batch }: BatchRef) => `${institution}/${kind}/${batch}.json`;
