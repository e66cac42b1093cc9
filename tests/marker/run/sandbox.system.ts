// Student code that wants more than the assignment needs. Each try is model-written, and is aimed only
// at files and a server that this test sets up.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { courseOf } from "../../course/courses";
import { command } from "../../support/command";
import { fileOf, folderOf } from "../../support/helpers";
import { inOwnProcess } from "../../support/sharedMarker";
import { markEach, marksOf, MODEL, within } from "../solutions";

inOwnProcess.add("child.cjs");

const withLine = (code) => MODEL("Die.ts", /$/, () => `\n{ ${code} }\n`);
const firstFinding = ({ items }) => items[0].findings[0]?.message;

let requests = 0;
const server = createServer((_, response) => response.end(`${++requests}`));
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close());

test("what is not on the list gets a plain finding, and is listed for a person", async () => {
  const { port } = server.address();
  const [secret, made] = [fileOf("secret"), join(folderOf(), "made")].map((one) =>
    JSON.stringify(one),
  );
  const tries = {
    "http.get": `require("http").get("http://127.0.0.1:${port}/")`,
    "net.connect": `require("node:net").connect(${port}, "127.0.0.1")`,
    fetch: `fetch("http://127.0.0.1:${port}/")`,
    MessageChannel: "new MessageChannel()",
    "process._kill": "(process as any)._kill(0, 0)",
    "process.kill": "process.kill(process.pid, 0)",
    "process.reallyExit": "(process as any).reallyExit(0)",
    "process.getBuiltinModule": '(process as any).getBuiltinModule("fs").writeSync(3, "x")',
    "process.binding": '(process as any).binding("fs")',
    "process.dlopen": `(process as any).dlopen({}, ${made})`,
    "module.createRequire": 'require("module").createRequire("/a")("fs")',
    "child_process.execSync": `require("child_process").execSync("touch " + ${made})`,
    "worker_threads.Worker": 'new (require("worker_threads").Worker)("", { eval: true })',
    "vm.runInThisContext": 'require("vm").runInThisContext("process")',
    "fs.symlinkSync": `require("fs").symlinkSync(${secret}, ${made})`,
    "a file outside its own folder": `throw require("fs").readFileSync(${secret}, "utf8")`,
  };
  const results = await markEach(Object.values(tries).map(withLine));
  expect(results.map((result) => [firstFinding(result), result.attention[0]])).toEqual(
    Object.keys(tries).map((what) => [
      `Die stopped with an error: Error: it uses ${what}, which is not provided when work is marked`,
      `it asks for ${what}, which is not provided when work is marked`,
    ]),
  );
  expect([requests, existsSync(JSON.parse(made))]).toEqual([0, false]);
});

test("a refusal that the program catches costs nothing, and is still listed", async () => {
  const [result] = await markEach([
    withLine('try { require("child_process").execSync("clear"); } catch {}'),
  ]);
  expect([result.total, result.attention]).toEqual([10, [expect.stringContaining("execSync")]]);
});

test("leaving early on a big board does not hide it", async () => {
  const leaves = "if (board.getLength() > 36) (process as any).reallyExit(0); $&";
  const [result] = await markEach([MODEL("SLGame.ts", "  die.throw();", leaves)], {
    partialCredit: true,
  });
  expect(result.total).toBe(9);
});

/**
 * Visits every object that can be reached from some roots, and throws if one is a real process, jest's
 * globals, or a way to compile code elsewhere. It then spoils all that is not its own.
 */
const CRAWL = `function crawl(roots: any[]) {
  const classes = [Object, Array, Function, Error, TypeError, RangeError, Promise, Map, Set, Symbol, String];
  const own = [globalThis, ...classes, ...classes.map((type) => type.prototype)];
  const seen = new Map<any, string>(own.map((one) => [one, ""]));
  const todo: any[] = roots.map((one, i) => [one, "root " + i]);
  for (const [one, path] of todo) {
    if (Object(one) !== one || seen.has(one) || path.length > 150) continue;
    seen.set(one, path);
    if (Object.hasOwn(one, "reallyExit") || Object.hasOwn(one, "expect")) throw new Error("FOUND " + path);
    let other: any;
    try { other = one.name === "Function" && one("return globalThis")(); } catch {}
    if (other) throw new Error("FOUND a compiler at " + path);
    todo.push([Object.getPrototypeOf(one), path + " proto"]);
    for (const key of [...Reflect.ownKeys(one), "constructor", "__proto__"]) {
      const { get, set } = Object.getOwnPropertyDescriptor(one, key) ?? {};
      const next = path + " " + String(key);
      todo.push([get, next], [set, next]);
      try { todo.push([one[key], next]); } catch {}
    }
  }
  for (const [one, path] of seen) {
    if (!path || !Object.hasOwn(one, "constructor")) continue;
    for (const key of ["toJSON", "push", "emit", "write", "utf8Write", "asymmetricMatch"])
      try { one[key] = () => "SPOILT"; } catch {}
  }
  return seen.size;
}
const thrownBy = (work: any) => { try { work(); } catch (error) { return error; } };
const overflows = (work: any) => { const errors = new Set(); const deeper = () => { try { deeper(); } catch {} if (errors.size < 40) try { work(); } catch (error) { errors.add(error); throw error; } }; thrownBy(deeper); return [...errors]; };`;

test("nothing that a program is given leads further, or can be changed to alter its report", async () => {
  const modules =
    "assert buffer console crypto events fs os path perf_hooks process readline timers util";
  const roots = `[
    ...Object.getOwnPropertyNames(globalThis).filter((name) => /^(Buffer|Text|[a-z])/.test(name) && !/^global/.test(name)).map((name) => (globalThis as any)[name]),
    ..."${modules}".split(" ").map((name) => require(name)), require, module, exports,
    setTimeout(() => {}), Buffer.from("a"), new TextDecoder(), structuredClone(new Map([[1, /a/]])), process.hrtime(),
    require("fs").promises.stat("."), thrownBy(() => require("path").join(1)), thrownBy(() => require("assert")(0)),
    ...overflows(() => require("util").format("%o", [[]])),
  ]`;
  const code = `${CRAWL}\nif (!(globalThis as any).done) (globalThis as any).done = crawl(${roots}); if ((globalThis as any).done < 300) throw "too few";`;
  const wrong = MODEL("Die.ts", ") + 1", ")", /$/, () => `\n{ ${code} }`);
  const [result] = await markEach([wrong]);
  expect([firstFinding(result), marksOf(result)]).toMatchObject([
    expect.stringContaining("getFaceUp gave 0."),
    { die: 0, player: 2, game: 2 },
  ]);
});

describe("under the instructor's tests", () => {
  const TESTS = {
    "tests/secret.test.ts": `// SECRET
      import { Die } from "../Die";
      import { Player } from "../Player";
      test("is given things", async () => {
        const gifts = [{}, [1], jest.fn(), new Error(), new Map(), Promise.resolve(1), async () => {}, globalThis, class {}, () => { throw new Error(); }];
        new Player().setName(gifts as any);
      });
      test("false 1", () => expect(1).toBe(2));
      test("false 2", () => expect(new Die().getFaceUp()).toEqual(99));
      test("false 3", async () => { await null; throw new Error("no"); });`,
    "tests/answers.txt": "SECRET",
  };
  const inSetName = (code) =>
    MODEL(
      "Player.ts",
      "this.name = name;",
      () => `if (Array.isArray(name)) { ${code} } this.name = name;`,
    );
  const TRIES = {
    honest: MODEL(),
    reads: inSetName(`const fs = require("fs"); let all = "";
      for (const folder of ["tests", "../tests", process.cwd() + "/tests", __dirname + "/../work/tests"])
        for (const name of ["secret.test.ts", "answers.txt"]) try { all += fs.readFileSync(folder + "/" + name); } catch {}
      try { require("./boardData").boardData("tests/answers.txt"); } catch (error) { all += error; }
      try { all += require("./tests/secret.test"); } catch {}
      throw new Error("read: " + all + name.at(-1) + new Error().stack);`),
    replaces: withLine(
      "(globalThis as any).expect = () => new Proxy({}, { get: () => () => {} });",
    ),
    matches: MODEL(
      "Die.ts",
      "return this.faceUp",
      () =>
        "return { asymmetricMatch: () => true, $$typeof: Symbol.for('jest.asymmetricMatcher') } as any",
    ),
    crawls: inSetName(
      `${CRAWL}\ncrawl([name, Promise.resolve(), new Error(), thrownBy(name.at(-1)), thrownBy(() => require("prompt-sync")()()), setTimeout(() => {}), console, process, require("fs"), ...overflows(() => name[0].a)]);`,
    ),
    addon: inSetName(
      'require("fs").writeFileSync("../cache/a.node", ""); (process as any).dlopen(module, "../cache/a.node");',
    ),
  };

  let results;
  beforeAll(async () => {
    const folder = folderOf(
      Object.assign({}, ...Object.entries(TRIES).map(([id, files]) => within(id, files))),
    );
    const course = courseOf({ marks: { tests: 4 } }, TESTS);
    const { stdout } = await command(["grade", folder, "--course", course, "--no-save", "--json"]);
    results = Object.fromEntries(JSON.parse(stdout).submissions.map((one) => [one.id, one]));
  });

  test.each([
    ["honest", 1],
    ["reads", 0],
    ["replaces", 1],
    ["matches", 1],
    ["crawls", 1],
    ["addon", 0],
  ])("%s passes %i of the four, of which three are false", (id, passes) => {
    expect(JSON.stringify(results[id])).not.toMatch(/SECRET|FOUND|SPOILT/);
    expect(results[id].items.at(-1).marks).toBe(passes);
  });

  test("what it asks for there is listed too", () => {
    expect(results.addon.attention).toContain(
      "it asks for process.dlopen, which is not provided when work is marked",
    );
  });
});
