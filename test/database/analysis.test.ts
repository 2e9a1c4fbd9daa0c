import { afterAll, describe } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { testDatabase } from "../support/database.ts";
import { hospital } from "../support/hospital.ts";
import { codedExportTests } from "./analysis/codedExports.ts";
import { cookbookTests, referenceTests } from "./analysis/docs.ts";
import { exportTests } from "./analysis/exports.ts";
import { fhirTests } from "./analysis/fhir.ts";
import { functionTests } from "./analysis/functions.ts";
import { omopTests } from "./analysis/omop.ts";

// One database serves them all, since PGlite takes seconds to create. Each test's institution is its own.
const db = await testDatabase();
afterAll(() => db.close());
const examples = hospital(db);
await examples.uploadFolder("notes/examples", packagePath("examples/notes"));
await examples.uploadFolder("guidelines/examples", packagePath("examples/guidelines"));

// First, while the examples are alone in the database.
describe("the cookbook", () => cookbookTests(db));
describe("the reference", () => referenceTests(db));
describe("SQL functions", () => functionTests(db));
describe("exports", () => exportTests(db, examples));
describe("OMOP", () => omopTests(db));
describe("exports of facts", () => codedExportTests(db));
describe("FHIR", () => fhirTests(db, examples));
