import { afterAll, describe } from "vitest";
import { testDatabase } from "../support/database.ts";
import { answerTests } from "./criteria/answers.ts";
import { functionTests } from "./criteria/functions.ts";
import { truthTableTests } from "./criteria/truthTable.ts";

const db = await testDatabase();
afterAll(() => db.close());

describe("a condition tried on a patient", () => answerTests(db));
describe("recommendations_for and patients_for", () => functionTests(db));
describe("three-valued logic", () => truthTableTests(db));
