import { registerEntries } from "../../store/intake/registerEntries.ts";
import { dropLeftovers, stampOf, storeSources } from "../../store/intake/sources.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";
import { type SourceFile, toArrival } from "./arrivals.ts";

/** Shows a whole file as failed. One that is `abandoned` is worth trying again, and keeps what it gave before. */
export function failSource(
  services: Services,
  ref: BatchRef,
  file: SourceFile,
  error: string,
  state: "unpacked" | "abandoned",
) {
  const source = { path: file.path, version: file.version, hints: {} };
  // With a stamp of its own, an abandoned file's failure is a leftover once the file does unpack.
  const place = { sourceStamp: state === "abandoned" ? state : stampOf(source), position: 0 };
  const failure = toArrival(ref, file, { type: "failure", path: file.path, error, metadata: {} }, place);
  return transact(services, ref.institution, async (writer) => {
    await storeSources(writer, ref, [{ ...source, state }]);
    await registerEntries(writer, ref, [failure]);
    if (state === "unpacked") await dropLeftovers(writer, ref, [source]);
  });
}
