import type { Database, QueryResult } from "./database.ts";

const PAGE_ROWS = 5000;

/** What a cursor can hold. The rest, such as EXPLAIN and SHOW, gives few rows. */
const IS_SELECT = /^(?:[\s(]|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:select|with|table|values)\b/i;

/** Runs a user's statement, and hands over its rows a page at a time. There is always a first page. */
export function streamQuery(
  db: Database,
  query: string,
  onPage: (page: QueryResult) => void | Promise<void>,
): Promise<void> {
  return db.readOnly(async (run) => {
    if (!IS_SELECT.test(query)) return onPage(await run(query));
    // A cursor is otherwise planned for its first rows, not for all.
    await run("set local cursor_tuple_fraction = 1");
    await run(`declare answer no scroll cursor for ${query}`);
    for (let full = true; full; ) {
      const page = await run(`fetch ${PAGE_ROWS} from answer`);
      full = page.rows.length === PAGE_ROWS;
      await onPage(page);
    }
  });
}
