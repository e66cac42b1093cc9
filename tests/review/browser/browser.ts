// A real browser on a course's review: npm run test:browser. CHROMIUM names one that is not on the PATH.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";
import { courseOf } from "../../course/courses";
import { exported, handIn, sheet } from "../../course/quick";
import { SNAKES } from "../../support/helpers";

const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
const browsers = new Map();
const toClose = [];
afterEach(() => Promise.all(toClose.splice(0).map((close) => close())));
afterAll(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

/** Makes a course from each student's faults, which are the ids of checks. */
export async function classOf(faults, files = {}, settings = {}) {
  const course = courseOf(settings, files);
  await handIn(course, faults);
  return course;
}

export { handIn };

/** The export, as a line for each student. */
export const rowsOf = async (course) =>
  (await sheet(course, { acceptSuggestions: true })).map(({ id, state, total, comment }) =>
    `${id} ${state} ${total} ${comment}`.trim(),
  );

export const feedbackOf = async (course, name) =>
  (await exported(course, { acceptSuggestions: true })).files.get(`feedback/${name}.txt`);

/** Starts `snakes review`, and returns its address and what stops it. */
async function review(course, ...flags) {
  const server = spawn(process.execPath, [SNAKES, "review", course, ...flags]);
  const [output] = await once(server.stdout, "data");
  const stop = () => (server.kill("SIGKILL"), once(server, "exit"));
  return { address: /http\S+/.exec(`${output}`)[0], stop };
}

/** Starts the review, and opens a browser on it. */
export async function open(course, { flags = [], hasCache = false, width = 1366 } = {}) {
  if (!browsers.has(hasCache)) {
    const ignoreDefaultArgs = hasCache ? ["--disable-back-forward-cache"] : [];
    const args = ["--disable-quic"];
    browsers.set(hasCache, await chromium.launch({ executablePath, args, ignoreDefaultArgs }));
  }
  let server = await review(course, ...flags);
  toClose.push(() => server.stop());
  const another = () => windowOn(browsers.get(hasCache), () => server.address, width);
  const restart = async () => {
    await server.stop();
    server = await review(course, ...flags);
  };
  return { ...(await another()), another, restart };
}

async function windowOn(browser, address, width) {
  const page = await browser.newPage({ viewport: { width, height: 680 } });
  page.setDefaultTimeout(20_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  toClose.push(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  // The page ignores a second press that comes sooner than a person could read it.
  const pause = () => page.evaluate(() => sessionStorage.removeItem("press"));
  const leaving = async (act) => {
    await pause();
    await Promise.all([page.waitForEvent("load"), act()]);
  };
  return {
    page,
    go: (path = "") => page.goto(address() + path),
    /** Presses a key, or a button or link, that leads to another page. */
    press: async (key) => {
      await page.locator(":focus").waitFor();
      await leaving(() => page.keyboard.press(key));
    },
    click: (name, nth = 0) =>
      leaving(() => page.locator("button, a", { hasText: name }).nth(nth).click()),
    fill: async (values) => {
      for (const [name, text] of Object.entries(values)) await page.fill(`[name=${name}]`, text);
    },
    values: (...names) => Promise.all(names.map((name) => page.inputValue(`[name=${name}]`))),
    text: async (selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim(),
    /** The text of each row of a table, with | between its cells. */
    table: (selector) =>
      page
        .locator(`${selector} tbody tr`)
        .evaluateAll((rows) =>
          rows.map(({ cells }) => [...cells].map((cell) => cell.innerText.trim()).join("|")),
        ),
  };
}
