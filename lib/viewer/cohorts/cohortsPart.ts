import { stringify } from "csv-stringify/sync";
import { SPREADSHEET_CSV } from "../../cli/csv.ts";
import { cohortTable } from "../../store/read/cohorts/cohortRows.ts";
import type { PageRequest } from "../page.ts";
import type { Part } from "../part.ts";
import { cohortPage } from "./cohortPage.ts";
import { suggest } from "./suggest.ts";
import { understand } from "./understand.ts";

/** Without a byte order mark, Excel misreads accents. */
async function cohortCsv(request: PageRequest): Promise<string | undefined> {
  const { cohort } = await understand(request);
  return cohort && stringify(await cohortTable(request.db.orm, cohort), { ...SPREADSHEET_CSV, bom: true });
}

export const cohortsPart: Part = {
  menu: { Cohorts: "/cohorts" },
  pages: { "/cohorts": cohortPage },
  routes(app, { read }) {
    app.get("/cohorts.csv", async (c) => {
      const csv = await read(c.req.url, cohortCsv);
      if (!csv) return c.redirect(`/cohorts${new URL(c.req.url).search}`);
      const headers = {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": 'attachment; filename="cohort.csv"',
      };
      return c.body(csv, 200, headers);
    });
    app.get("/concepts.json", async (c) =>
      c.json(await read(c.req.url, (request) => suggest(request, request.query.get("typed")?.trim() ?? ""))),
    );
  },
};
