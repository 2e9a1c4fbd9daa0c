import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../../lib/packagePath.ts";
import { query } from "../../support/database.ts";

export function cookbookTests(db) {
  const recipes = readFileSync(packagePath("docs/cookbook.md"), "utf8").split(/^## /m).slice(1);

  test.each(recipes.map((recipe) => [recipe.split("\n")[0], recipe]))("%s", async (_, recipe) => {
    const [heading, , ...answer] = recipe.match(/^\| .* \|$/gm).map((line) =>
      line
        .slice(2, -2)
        .trim()
        .split(/ +\| +/),
    );
    const { columns, rows } = await db.readOnly((run) => run(recipe.match(/```sql\n([^`]+)```/)[1]));
    // A recommendation is right with or without the grade that follows it.
    const cellOf = (value) => String(value).replace(/ \(grade \w\)$/, "");
    expect([columns, ...rows.map((row) => row.map(cellOf))]).toEqual([heading, ...answer]);
  });

  test("asks the cohort question in five lines", () => {
    expect(recipes[0].match(/```sql\n([^`]+)\n```/)[1].split("\n")).toHaveLength(5);
  });
}

export function referenceTests(db) {
  const OURS = "in ('public'::regnamespace, 'chronoscope_private'::regnamespace)";
  const views = () =>
    query(
      db,
      `select relname as name, obj_description(c.oid, 'pg_class') as comment,
         (select json_agg(json_build_array(attname, format_type(atttypid, atttypmod), col_description(c.oid, attnum))
            order by attnum) from pg_attribute where attrelid = c.oid and attnum > 0) as columns
       from pg_class c where relkind = 'v' and relnamespace = 'public'::regnamespace order by relname`,
    );
  const functions = () =>
    query(
      db,
      `select proname as name, pg_get_function_arguments(oid) as parameters, pg_get_function_result(oid) as result,
         obj_description(oid, 'pg_proc') as comment, prosecdef as definer, pronamespace = 'public'::regnamespace as shown
       from pg_proc where pronamespace ${OURS} order by proname, oid`,
    );

  test("every view, column and function has a comment", async () => {
    const comments = [
      ...[...(await views()), ...(await functions())].map(({ name, comment }) => [name, comment]),
      ...(await views()).flatMap(({ name, columns }) => columns.map(([column, , text]) => [`${name}.${column}`, text])),
    ];
    expect(comments.length).toBeGreaterThan(100);
    expect(comments.filter(([, comment]) => !comment)).toEqual([]);
  });

  test("every view has an institution, and nothing that an analyst can reach runs with its owner's rights", async () => {
    expect((await views()).filter(({ columns }) => !columns.some(([name]) => name === "institution"))).toEqual([]);
    expect((await functions()).filter(({ definer }) => definer)).toEqual([]);
    expect(await query(db, "select proname from pg_proc where prosecdef order by 1")).toEqual([
      { proname: "record_review" },
      { proname: "renew_statistics" },
    ]);
    const asOwner = `select relname from pg_class where relkind = 'v' and relnamespace ${OURS}
      and ('security_invoker=true' = any(reloptions)) is not true`;
    expect(await query(db, asOwner)).toEqual([]);
  });

  test("docs/sql.md holds the comments (vitest -u rewrites it)", async () => {
    const path = packagePath("docs/sql.md");
    const brief = (type) =>
      type
        .replace("character varying", "varchar")
        .replace(/ with time zone/, "tz")
        .replace(/ without.*/, "");
    const signatures = (await functions())
      .filter(({ shown }) => shown)
      .map(({ name, parameters, result, comment }) => `| \`${name}(${parameters})\` | ${result} | ${comment} |`);
    const sections = (await views()).map(({ name, comment, columns }) =>
      [`### ${name}\n\n${comment}\n\n| Column | Type | Meaning |\n| --- | --- | --- |`]
        .concat(columns.map(([column, type, text]) => `| \`${column}\` | ${brief(type)} | ${text} |`))
        .join("\n"),
    );
    const page = [
      `${readFileSync(path, "utf8").split("\n## Functions")[0]}\n## Functions`,
      ["| Function | Returns | Meaning |\n| --- | --- | --- |", ...signatures].join("\n"),
      "## Views",
      ...sections,
    ];
    await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot(path);
  });
}
