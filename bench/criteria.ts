// The parser against Chia's labels, the answers against TrialGPT's experts, and how much of real guidelines is parsed.
// Usage: node dist/bench/criteria.js DATA [chia | trialgpt | guidelines]... [--errors]
import { join } from "node:path";
import { scoreChia } from "./criteria/chia.ts";
import { countParsed } from "./criteria/parsedShare.ts";
import { scoreTrialGpt } from "./criteria/trialGpt.ts";

const [data, ...named] = process.argv.slice(2).filter((argument) => argument !== "--errors");
if (!data) throw new Error("Name the data folder: npm run bench:criteria -- DATA");
/** Chia's errors are listed only for the half that is tuned on. */
const onError = process.argv.includes("--errors") ? console.error : () => {};
const wants = (part: string) => named.length === 0 || named.includes(part);

if (wants("chia")) scoreChia(join(data, "criteria/chia.zip"), onError);
if (wants("trialgpt")) await scoreTrialGpt(join(data, "criteria/trialgpt.jsonl"), onError);
if (wants("guidelines")) await countParsed(join(data, "guidelines-2"));
