// The review in a real browser: npm run test:browser. CHROMIUM names one that is not on the PATH.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";
import { courseOf, NO_SNAKES, review } from "../course/courses";
import { MODEL, within } from "../grader/solutions";
import { folderOf, snakes } from "../helpers";

const HTML = `<img src=x onerror="document.title='run'"><b>bold`;

test("a student is settled by keyboard and a group by one ruling, and both outlast a restart", async () => {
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
  const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  let server = await review(course);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 680 } });
    const requests = [];
    page.on("request", (request) => requests.push(new URL(request.url()).hostname));
    const press = async (key) => {
      await page.locator(":focus").waitFor();
      await Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
    };
    const expectOnlyText = async () => {
      expect(await page.textContent("body")).toContain(HTML);
      expect([await page.locator("img").count(), await page.title()]).toEqual([
        0,
        expect.not.stringMatching(/^run$/),
      ]);
    };

    await page.goto(server.address);
    await press("Enter");
    expect(await page.textContent("h1")).toBe(HTML);
    await expectOnlyText();
    await page.keyboard.type("41.5"); // The fourth item, methods.
    expect(await page.textContent("output")).toBe("9.5");
    await page.keyboard.press("Escape");
    await page.keyboard.type(`c</textarea>${HTML}`);
    await press("Enter");
    expect(await page.textContent("h1")).toBe("ann");
    await press("Enter");
    expect(await page.textContent("h1")).toBe("bob");
    const { y, height } = await page.locator("button").boundingBox();
    expect(y + height).toBeLessThan(680);

    // The script comes only after the field has the focus, as it may on any load.
    await page.route(
      "**/review.js",
      async (route) => {
        await page.locator("[name=mark]:focus").waitFor();
        await route.continue();
      },
      { times: 1 },
    );
    await page.getByText("Everyone with this fault").focus();
    await press("Enter");
    await page.locator("[name=mark]:focus").waitFor();
    await page.keyboard.type("1");
    expect(await page.inputValue("[name=mark]")).toBe("1");
    await page.keyboard.press("Tab");
    await page.keyboard.type("No snakes.");
    await press("Enter");

    await server.stop();
    server = await review(course);
    await page.goto(server.address);
    const rows = await page
      .locator("tbody tr")
      .evaluateAll((all) =>
        all.map(({ cells }) => [0, 1, 8].map((i) => cells[i].textContent).join()),
      );
    expect(rows).toEqual([
      `${HTML},settled,9.5`,
      "ann,settled,10",
      "bob,settled,9",
      "cy,settled,9",
    ]);
    await page.getByRole("link", { name: "cy", exact: true }).click();
    expect(await page.inputValue("textarea")).toBe("No snakes.");
    await page.goto(server.address);
    await page.locator("tbody a").first().click();
    expect(await page.inputValue("textarea")).toBe(`</textarea>${HTML}`);
    await expectOnlyText();
    expect(new Set(requests)).toEqual(new Set(["127.0.0.1"]));
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
});
