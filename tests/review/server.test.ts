// Who may reach the review, and that a student's text stays text on it.

import { once } from "node:events";
import http from "node:http";
import { grade, ruleOn, settle, totals } from "../course/quick";
import { within } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal } from "../support/helpers";
import { reviewOf, textOf, visit } from "./pages";

async function statusOf(url, headers = {}, body = undefined) {
  const request = http.request(url, { method: body === undefined ? "GET" : "POST", headers });
  const [response] = await once(request.end(body), "response");
  return response.resume().statusCode;
}

test("it listens on this machine alone, under a long token that is new each time", async () => {
  const createServer = jest.spyOn(http, "createServer");
  const { course, address } = await reviewOf({ ann: "" });
  expect(createServer.mock.results[0].value.address().address).toBe("127.0.0.1");
  const tokens = [address, (await visit(course)).address].map((one) => new URL(one).pathname);
  expect(tokens).toEqual(Array(2).fill(expect.stringMatching(/^\/[\da-f]{32}\/$/)));
  expect(tokens[0]).not.toBe(tokens[1]);
});

test("it refuses a request without the token, or from another origin or host", async () => {
  const { course, address, form } = await reviewOf({ ann: "" });
  const { origin, port, pathname } = new URL(address);
  const body = `${await form("student/ann")}`;
  const url = `${address}student/ann`;
  const refused = [
    [`${origin}/student/ann`],
    [`${origin}/review.css`],
    [`${origin}/${"0".repeat(32)}/student/ann`],
    [`${origin}/x${pathname}student/ann`],
    [`${origin}${pathname.slice(0, -1)}0/student/ann`],
    [url, { origin: "http://other.invalid" }],
    [url, { origin: "null" }],
    [url, { origin: `${origin}.other.invalid` }],
    [url, { origin: "http://127.0.0.1:1" }],
    [url, { host: `other.invalid:${port}` }],
    [url, { host: `other.localhost:${port}` }],
    [url, { host: `127.0.0.1:${port}0` }],
    [url, { host: "localhost" }],
  ];
  for (const [target, headers] of refused)
    expect([await statusOf(target, headers), await statusOf(target, headers, body)]).toEqual([
      403, 403,
    ]);
  expect(await totals(course)).toEqual(["ann to do 10"]);
  expect(await statusOf(url, { host: `localhost:${port}` })).toBe(200);
  expect(await statusOf(url, { origin }, body)).toBe(303);
  expect(await totals(course)).toEqual(["ann settled 10"]);
});

test("only a POST saves, and only one of up to 1 MB whose length is given", async () => {
  const { course, address, form, open } = await reviewOf({ ann: "" });
  const url = `${address}student/ann`;
  const body = `${await form("student/ann", { docs: "9" })}&`;
  expect(await statusOf(url, {}, body.padEnd(2 ** 20, "&"))).toBe(303);
  expect(await statusOf(url, {}, body.padEnd(2 ** 20 + 1, "&"))).toBe(413);
  expect(await statusOf(url, { "transfer-encoding": "chunked" }, body)).toBe(413);
  const good = await form("student/ann", { docs: "1" });
  await open(`student/ann?${good}`);
  await fetch(url, { method: "PUT", body: good });
  expect(await totals(course)).toEqual(["ann to do 10"]);
});

test.each([
  "student/..%2Fann",
  "student/zed",
  "fault/turn.none",
  "settings",
  "template",
  "student/ann?upload=2",
  "student/ann?upload=0",
  "student/ann?decision=x",
])("there is no page %s", async (path) => {
  const { open } = await reviewOf({ ann: "" });
  expect((await open(path)).status).toBe(404);
});

test("every answer forbids scripts from elsewhere, frames, sniffing and caching", async () => {
  const { address, form } = await reviewOf({ ann: "" });
  const post = { method: "POST", body: await form("student/ann"), redirect: "manual" };
  const answers = [
    [await fetch(address), "text/html; charset=utf-8"],
    [await fetch(`${address}review.js`), "text/javascript; charset=utf-8"],
    [await fetch(`${address}review.css`), "text/css; charset=utf-8"],
    [await fetch(`${address}student/%`), "text/plain; charset=utf-8"],
    [await fetch(`${address}student/ann?draft`, post), "application/json; charset=utf-8"],
    [await fetch(`${address}student/ann`, post), null],
  ];
  for (const [{ headers }, type] of answers) {
    expect(headers.get("content-type")).toBe(type);
    expect(headers.get("content-security-policy").split("; ").sort()).toEqual([
      "connect-src 'self'",
      "default-src 'none'",
      "form-action 'self'",
      "frame-ancestors 'none'",
      "img-src data:",
      "script-src 'self'",
      "style-src 'self'",
    ]);
    const others = ["referrer-policy", "x-content-type-options", "cache-control"];
    expect(others.map((name) => headers.get(name))).toEqual(["same-origin", "nosniff", "no-store"]);
  }
});

test("markup in a name, a path, code, a comment or a search stays text on every page", async () => {
  const MARKUP = `"'><u>&lt;`;
  const roster = `name,login\n"${MARKUP.replace('"', '""')}",ann\n<u>Absent,zed`;
  const { course, open, save } = await reviewOf(
    { ann: `turn.move ${MARKUP}` },
    { settings: { title: MARKUP }, files: { "roster.csv": roster } },
  );
  await ruleOn(course, "turn.move", { comment: MARKUP });
  const { decisions } = await settle(course, "ann", { comment: `</textarea>${MARKUP}` });
  await grade(
    course,
    within("ann", { "Die.ts": `const a = ${MARKUP}`, "<u>.ts": "", "<u>.py": "" }),
  );
  const paths = [
    "",
    `?q=${encodeURIComponent(MARKUP)}&state=<u>&sort=<u>`,
    "student/ann",
    "fault/turn.move",
    "student/ann?upload=2",
    `student/ann?decision=${decisions[0].id}`,
  ];
  const pages = [];
  for (const path of paths) pages.push(await open(path));
  pages.push(await save("student/ann", { turn: MARKUP }), await save("student/ann", { turn: "1" }));
  pages.push(await save("fault/turn.move", { mark: MARKUP }));
  for (const { html } of pages) {
    expect(html).not.toContain("<u>");
    expect(textOf(html)).toContain(MARKUP);
  }
});

test("a name with signs in it has links that work", async () => {
  const { course, open, save } = await reviewOf({ "a+b, c=d": "", "Zoë O'Neil (2)": "" });
  const links = (await open("")).html.match(/student\/[^"]*/g);
  expect(links).toEqual(["student/a%2Bb%2C%20c%3Dd", "student/Zo%C3%AB%20O&#39;Neil%20(2)"]);
  expect((await open(links[0])).html).toContain('next/a%2Bb%2C%20c%3Dd"');
  expect((await save(links[0])).at).toBe("student/Zoë O'Neil (2)");
  expect((await totals(course))[0]).toBe("a+b, c=d settled 10");
});

test("a share or a port that cannot be is refused", async () => {
  const { course, address } = await reviewOf({ ann: "" });
  for (const share of ["0/2", "3/2", "2", "1/0", "1/2x", "x1/2"])
    expectRefusal(await command(["review", course, "--share", share]), "as in 2/4");
  expectRefusal(await command(["review", course, "--port", "65536"]), "from 0 to 65535");
  expectRefusal(
    await command(["review", course, "--port", new URL(address).port]),
    "cannot be used",
  );
});
