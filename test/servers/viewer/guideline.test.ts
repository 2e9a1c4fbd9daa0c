import { expect, test } from "vitest";
import { withViewer } from "./fixture.ts";

const SHORT = `# Fever 🌡\r
\r
## Assessment\r
\r
If the fever lasts more than 48 hours, blood cultures should be drawn without delay.\r
\r
Ibuprofen should be avoided in patients with kidney disease because it harms the kidneys.\r
\r
## Patients with neutropenia\r
\r
Antibiotics should be started within one hour. If the patient is allergic to penicillin, aztreonam is recommended.\r
`;

const LONG = Array.from(
  { length: 45 },
  (_, n) => `## Topic ${n}\n\nIf the patient has sign${n}x, remedy${n}x should be given.`,
);

/** Labels, so that one condition lies inside its recommendation and two govern nothing, whatever the model finds. */
const NESTED = "Give adults with fever a bed. In winter, if it snows.";
const NESTED_LABELS = ["Give adults with fever a bed", "with fever", "In winter", "if it snows"]
  .map(
    (words, at) =>
      `T${at + 1}\t${at === 0 ? "Recommendation" : "Condition"} ${NESTED.indexOf(words)} ${NESTED.indexOf(words) + words.length}\t${words}`,
  )
  .concat("R1\tGoverns Arg1:T2 Arg2:T1", "R2\tGoverns Arg1:T3 Arg2:T4")
  .join("\n");

async function fill(h) {
  await h.upload("guidelines/g/short.md", SHORT);
  await h.upload("guidelines/g/long.md", `# Many topics\n\n${LONG.join("\n\n")}`);
  await h.send("annotations/g/nested.txt", NESTED, { metadata: { language: "en" } });
  await h.upload("annotations/g/nested.ann", NESTED_LABELS);
}

withViewer({ fill }, (v) => {
  async function open(name, { page, follow } = v) {
    await page.goto("/guidelines");
    await follow(page.getByRole("link", { name }));
  }
  const node = (words, { page } = v) => page.locator(".node a[lang]", { hasText: words });
  const chosenWords = async ({ page } = v) => (await page.locator(".source .chosen").allTextContents()).join("");

  test("why is a sentence, and a chosen node shows its words and the trail of conditions above it", async () => {
    await open("short.md");
    const why = v.page.locator(".node.recommendation", { hasText: "aztreonam" }).locator(".why");
    await why.getByText("why").click();
    const [{ explanation }] = await v.h.rows(
      "scope_edges",
      "explanation",
      "join scope_nodes n on n.node_id = child_id where text like 'aztreonam%'",
    );
    expect(await why.locator("p").innerText()).toMatch(/^Under “.*allergic to penicillin”: [A-Z][^=_]+\.$/);
    expect(await why.innerText()).toContain(explanation);
    await node("aztreonam").click();
    await v.page.locator(".trail").waitFor();
    expect((await v.page.locator(".trail li").allInnerTexts()).join(" > ")).toMatch(
      /neutropenia > .*allergic to penicillin$/,
    );
    expect(await chosenWords()).toBe("aztreonam is recommended");
    expect(await v.page.getByRole("button", { name: "Reject" }).count()).toBe(0);
    expect(await v.violations()).toEqual([]);
  });

  test("a recommendation is marked whole around its condition, and only idle conditions are listed as such", async () => {
    await open("nested");
    await node("Give adults").click();
    await v.page.locator(".trail").waitFor();
    expect(await chosenWords()).toBe("Give adults with fever a bed");
    await v.page.reload();
    expect(await chosenWords()).toBe("Give adults with fever a bed");
    expect(await v.page.locator("#idle a").allInnerTexts()).toEqual(["In winter", "if it snows"]);

    // The first release's address of a node.
    const address = v.page.url().replace(/&node=.*/, "#text-1");
    await v.page.goto("/");
    await v.page.goto(address);
    await expect.poll(chosenWords, { timeout: 30_000 }).toBe("with fever");
  });

  test("a long tree opens folded, keeps its folds, unfolds to what is clicked in the text, and can be searched", async () => {
    const shown = () => v.page.locator(".node.recommendation a:visible").allInnerTexts();
    await open("long.md");
    expect(await shown()).toEqual([]);
    await v.page.locator("summary").getByText("Topic 3", { exact: true }).click();
    await v.page.locator(".source a", { hasText: "remedy44x" }).click();
    await v.page.locator(".trail").waitFor();
    expect(await v.isInView(node("remedy44x"))).toBe(true);
    await v.page.reload();
    expect(await shown()).toEqual(["remedy3x should be given", "remedy44x should be given"]);
    await v.page.getByRole("button", { name: "Unfold all" }).click();
    expect(await shown()).toHaveLength(45);
    await v.page.getByRole("searchbox").fill("SIGN17");
    await v.follow(v.page.getByRole("button", { name: "Find" }));
    expect(await shown()).toEqual(["remedy17x should be given"]);
  });

  test("on a phone the text waits until it is asked for", async () => {
    await v.page.setViewportSize({ width: 420, height: 700 });
    await open("short.md");
    expect(await v.page.locator("aside").isVisible()).toBe(false);
    await node("aztreonam").click();
    await v.page.locator(".trail").waitFor();
    expect([await v.isInView(node("aztreonam")), await v.scrollsSideways()]).toEqual([true, false]);
  });

  test("a reviewer changes a span, moves and rejects segments, and undoes it all", async () => {
    const ann = await v.another({ reviewer: "Ann" });
    const { page } = ann;
    const stored = () =>
      v.h.rows(
        "recommendations",
        "text, logic",
        "where document_id in (select document_id from documents where name = 'short.md') order by node_id",
      );
    const storedAs = async (words) => (await stored()).find(({ text }) => text.includes(words));
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const said = (words) => page.locator("#latest-verdict", { hasText: words }).waitFor();
    async function choose(words) {
      await node(words, ann).click();
      await node(words, ann).and(page.locator("[aria-current=true]")).waitFor();
    }
    const before = await stored();
    await open("short.md", ann);

    await page.locator(".source .recommendation", { hasText: "blood cultures" }).click();
    await page.getByLabel("Its words").waitFor();
    await page
      .locator(".source .chosen")
      .evaluate(({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 6, firstChild, 30));
    await expect.poll(() => page.getByLabel("Its words").inputValue()).toBe("cultures should be drawn");
    await press("Change its words");
    await said("Ann changed the words of");
    expect([(await storedAs("cultures")).text, await chosenWords(ann)]).toEqual(
      Array(2).fill("cultures should be drawn"),
    );

    await page.getByLabel("Its words").fill("cultures (twice");
    await press("Change its words");
    await page.getByRole("alert").getByText("not in the guideline").waitFor();
    await page.getByLabel("Its words").fill("Antibiotics should");
    await press("Change its words");
    await page.getByRole("alert").getByText("runs into another recommendation").waitFor();
    expect(v.problems.splice(0)).toEqual([expect.stringContaining("422")]);

    await choose("Antibiotics");
    await page.getByLabel("Under").selectOption(await node("48 hours", ann).getAttribute("data-choices"));
    await press("Move");
    await said("Ann moved");
    expect((await storedAs("Antibiotics")).logic).toMatch(/^[^(]*48 hours$/);
    expect(await page.locator(".trail").innerText()).toContain("48 hours");
    expect(await ann.violations()).toEqual([]);

    await choose("aztreonam");
    await press("Reject");
    await said("Ann rejected “aztreonam");
    expect([await storedAs("aztreonam"), await node("aztreonam", ann).count()]).toEqual([undefined, 0]);

    for (const next of ["Ann moved", "Ann changed"]) await press("Undo").then(() => said(next));
    await press("Undo");
    await page.locator("#latest-verdict").waitFor({ state: "detached" });
    expect([await stored(), await v.h.rows("reviews")]).toEqual([before, []]);
  });
});
