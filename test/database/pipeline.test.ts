import { afterAll, describe } from "vitest";
import { testDatabase } from "../support/database.ts";
import { databaseTests } from "./pipeline/database.ts";
import { erasingTests } from "./pipeline/erasing.ts";
import { extractTests } from "./pipeline/extracts.ts";
import { feedTests } from "./pipeline/feeds.ts";
import { labelTests } from "./pipeline/labels.ts";
import { longRecordTests } from "./pipeline/longRecords.ts";
import { manifestTests } from "./pipeline/manifests.ts";
import { noteTests } from "./pipeline/notes.ts";
import { recoveryTests } from "./pipeline/recovery.ts";
import { resendingTests } from "./pipeline/resending.ts";
import { writerTests } from "./pipeline/writers.ts";

// One database serves them all, since PGlite takes seconds to create. Each test's institution is its own.
const db = await testDatabase();
afterAll(() => db.close());

noteTests(db);
resendingTests(db);
describe("a table that is sent again", () => extractTests(db));
describe("a FHIR feed", () => feedTests(db));
describe("a manifest", () => manifestTests(db));
describe("erasing", () => erasingTests(db));
describe("work that is given up", () => recoveryTests(db));
describe("corrected labels", () => labelTests(db));
describe("many writers", () => writerTests(db));
describe("a long record", () => longRecordTests(db));
describe("the database", () => databaseTests(db));
