import { dropLeftovers } from "../../store/intake/dropLeftovers.ts";
import { registerEntries } from "../../store/intake/registerEntries.ts";
import { stampOf, storeSources } from "../../store/intake/sources.ts";
import { extractorVersion } from "../extract/extractorVersion.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";
import { arrivalsOf, type SourceFile } from "./arrivals.ts";

/** Shows a whole file as failed. It keeps what it gave before, and one that is `abandoned` is worth trying again. */
export function failSource(
  services: Services,
  ref: BatchRef,
  file: SourceFile,
  error: string,
  state: "unpacked" | "abandoned",
) {
  const source = { path: file.path, version: file.version, hints: {}, unpackedBy: extractorVersion() };
  // With a stamp of its own, an abandoned file's failure is a leftover once the file does unpack.
  const toArrival = arrivalsOf(ref, file, state === "abandoned" ? state : stampOf(source));
  const failure = toArrival({ type: "failure", path: file.path, error, metadata: {} });
  return transact(services, ref.institution, async (writer) => {
    await storeSources(writer, ref, [{ ...source, state, progress: 0 }]);
    await registerEntries(writer, ref, [failure]);
    if (state === "unpacked") await dropLeftovers(writer, ref, [source]);
  });
}
