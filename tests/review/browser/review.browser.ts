// The review of work that the real marker has marked.

import { courseOf, NO_SNAKES } from "../../course/courses";
import { grade, ruleOn, settle } from "../../course/quick";
import { MODEL, within } from "../../marker/solutions";
import { folderOf, snakes } from "../../support/helpers";
import { open } from "./browser";

const HTML = `<img src=x onerror="document.title='run'"><b>bold`;

function markedCourse() {
  const course = courseOf();
  const loud = MODEL(
    "SLGame.ts",
    /$/,
    `// </code></textarea>${HTML}\n`,
    "  setUp(first",
    `console.log(${JSON.stringify(HTML)}); $&`,
    /while \(second.*/,
    "",
  );
  const download = {
    ...within(`${HTML}_1_assignsubmission_file`, loud),
    ...within("ann", MODEL()),
    ...within("bob", NO_SNAKES),
    ...within("cy", NO_SNAKES),
  };
  snakes(["grade", folderOf(download), "--course", course]);
  return course;
}

test("a student is settled by keyboard and a group by one ruling, and both outlast a restart", async () => {
  const { page, go, press, text, table, values, restart } = await open(markedCourse());
  const requests = [];
  page.on("request", (request) => requests.push(new URL(request.url()).hostname));
  const expectOnlyText = async () => {
    expect(await page.textContent("body")).toContain(HTML);
    expect([await page.locator("img").count(), await page.title()]).toEqual([
      0,
      expect.not.stringMatching(/^run$/),
    ]);
  };

  await go();
  await press("Enter");
  expect(await text("h1")).toBe(HTML);
  await expectOnlyText();
  await page.keyboard.type("41.5"); // The fourth item, methods.
  await page.locator("output", { hasText: "9.5" }).waitFor();
  await page.keyboard.type(`;</textarea>${HTML}`);
  expect(await page.locator("nav kbd").first().isVisible()).toBe(false);
  await press("Enter");
  expect(await text("h1")).toBe("ann");
  await expectOnlyText();
  await press("Enter");
  expect(await text("h1")).toBe("bob");
  const button = await page.locator("#save").boundingBox();
  expect(button.y + button.height).toBeLessThan(680);

  const outputTop = async () => (await page.locator("details pre").boundingBox()).y;
  await page.evaluate(() => scrollTo(0, 1e5));
  await page.keyboard.press("?");
  expect([await outputTop()].filter((y) => y > 84 && y < 300)).toHaveLength(1);

  await page.getByText("Everyone with this fault").focus();
  await press("Enter");
  await page.locator("[name=mark]:focus").waitFor();
  await page.keyboard.type("1;No snakes.");
  await press("Enter");

  await restart();
  await go();
  const rows = (await table(".rows")).map((row) => [0, 1, 9].map((i) => row.split("|")[i]).join());
  expect(rows).toEqual([`${HTML},settled,9.5`, "ann,settled,10", "bob,to do,9", "cy,to do,9"]);
  await go("student/cy");
  expect(await text(".ruled")).toContain("No snakes.");
  await go();
  await page.locator("tbody a").first().click();
  expect(await values("comment")).toEqual([`</textarea>${HTML}`]);
  await expectOnlyText();
  expect(new Set(requests)).toEqual(new Set(["127.0.0.1"]));
});

test("every page fits a screen that is 400 px wide", async () => {
  const course = markedCourse();
  const long = "Unbroken".repeat(20);
  const { decisions } = await settle(course, "bob", { comment: long });
  await ruleOn(course, "turn.move", { mark: 1, comment: long });
  await grade(course, within("bob", MODEL("Die.ts", /$/, `// ${long}`)), within(long, NO_SNAKES));
  const { page, go } = await open(course, { width: 400 });
  const earlier = ["upload=1", `decision=${decisions[0].id}`].map((one) => `student/bob?${one}`);
  for (const path of ["", "student/bob", "student/cy", "fault/turn.move", ...earlier]) {
    expect((await go(path)).status()).toBe(200);
    expect([
      path,
      await page.evaluate(() => [document.documentElement.scrollWidth, scrollY]),
    ]).toEqual([path, [400, 0]]);
  }
});
