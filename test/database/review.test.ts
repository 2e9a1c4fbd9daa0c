import { afterAll, describe } from "vitest";
import { testDatabase } from "../support/database.ts";
import { lastingTests } from "./review/lasting.ts";
import { mentionTests } from "./review/mentions.ts";
import { retrainingTests } from "./review/retraining.ts";
import { segmentTests } from "./review/segments.ts";

const db = await testDatabase();
afterAll(() => db.close());

describe("a verdict on a mention", () => mentionTests(db));
describe("a verdict on a guideline's segment", () => segmentTests(db));
describe("verdicts over time", () => lastingTests(db));
describe("verdicts as labels", () => retrainingTests(db));
