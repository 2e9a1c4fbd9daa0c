import { afterAll, describe } from "vitest";
import { testDatabase } from "../support/database.ts";
import { copiedForwardTests } from "./facts/copiedForward.ts";
import { ownTermTests } from "./facts/ownTerms.ts";
import { patientTests } from "./facts/patients.ts";
import { searchTests } from "./facts/search.ts";

// One database serves them all, since PGlite takes seconds to create. Each test's institution is its own.
const db = await testDatabase();
afterAll(() => db.close());

describe("find_facts", () => searchTests(db));
describe("patients", () => patientTests(db));
describe("a record that is copied forward", () => copiedForwardTests(db));
describe("an institution's own terms", () => ownTermTests(db));
