import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

export const ROOT = join(__dirname, "../..");
export const fixturePath = (name) => join(ROOT, "tests/fixtures", name);
export const fixture = (name) => readFileSync(fixturePath(name), "utf8");
export const throwsOf = (name) => fixture(`${name}.throws`).split(",").map(Number);

const scratch = mkdtempSync(join(tmpdir(), "snakes-test-"));
afterEach(() => jest.restoreAllMocks());
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Makes a new folder that holds the given files, by relative path. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileOf = (content, name = "board.txt") => join(folderOf({ [name]: content }), name);

/** Makes a zip of the given files, whatever their names. They all have one time. */
export async function zipOf(files, mtime = new Date()) {
  const zip = new ZipFile();
  // The library refuses to write "..", so a stand-in of the same length is swapped afterwards.
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name.replaceAll("../", "@@/"), {
      mtime,
      compress: content.length > 9,
    });
  zip.end();
  return Buffer.from(
    (await buffer(zip.outputStream)).toString("latin1").replaceAll("@@/", "../"),
    "latin1",
  );
}

export const SNAKES = join(ROOT, "dist/tools/snakes.js");

/** Runs the built `snakes` command. */
export function snakes(args, { input = "", cwd = ROOT, node = [], env = process.env } = {}) {
  const options = { input, cwd, env, encoding: "utf8", maxBuffer: 1e8 };
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [...node, SNAKES, ...args],
    options,
  );
  return { stdout, stderr, status };
}

/** Expects bad input or usage: status 2, nothing on stdout, and one line with the message. */
export function expectRefusal(run, message) {
  expect(run).toEqual({ stdout: "", stderr: expect.stringContaining(message), status: 2 });
  expect(run.stderr).toMatch(/^.+\n$/);
}

/** A test that needs a Unix shell, terminal or signals. */
export const unixTest = process.platform === "win32" ? test.skip : test;

/** Runs a Node program with its output piped into `head -1`. */
export function intoHead(args) {
  const shell = ["-o", "pipefail", "-c", '"$@" | head -1', "-", process.execPath];
  return spawnSync("bash", [...shell, ...args], { encoding: "utf8" });
}

const utf16 = (text) => Buffer.from(text, "utf16le");
const between = (gap) => (text) => text.replace(/(?<=\d) (?=\d)/g, gap);

/** The ways that people save a file, none of which may change its meaning. */
export const WAYS_OF_SAVING = Object.entries({
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a BOM": (text) => `\ufeff${text}`,
  "UTF-16": (text) => utf16(`\ufeff${text}`),
  "UTF-16, big-endian": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 and no BOM": utf16,
  "UTF-16, big-endian, and no BOM": (text) => utf16(text).swap16(),
  "no final newline": (text) => text.trimEnd(),
  "blank lines": (text) => `\n \n${text.replaceAll("\n", "\n\t\n")}`,
  comments: (text) => `# 3 boards\n${text.replaceAll("\n", " # was 7 9\n")}`,
  "a title": (text) => `Snakes and Ladders\n${text}`,
  "an underlined title": (text) => `My board\n========\n${text}`,
  "a title with a year": (text) => `Snakes and Ladders 2026\n${text}`,
  "a title like a count": (text) => `Board 2\n${text}`,
  "a title that starts with a digit": (text) => `6x6 board for week 3\n${text}`,
  tabs: between("\t"),
  commas: between(", "),
  semicolons: between(";"),
  "non-breaking spaces": between("\u00a0"),
  "Windows-1252": (text) => Buffer.from(between("\u00a0")(text), "latin1"),
  brackets: (text) => text.replace(/(\d+) (\d+)/g, "[($1, $2)]"),
  "a spreadsheet's padding": (text) => `${between(",")(text).replaceAll("\n", ",,\n")},,,\n`,
  "a word before each count": (text) => text.replace(/^\d+$/gm, "Count $&"),
  "a remark after each count": (text) => text.replace(/^\d+$/gm, "$& (board size)"),
  "// comments": (text) => `// 3 boards\n${text.replaceAll("\n", " // was 7 9\n")}`,
  "every cell in quotes": (text) => between('","')(text).replace(/.+/g, '"$&"'),
  "every line in quotes": (text) => text.replace(/.+/g, '"$&"'),
  "a spreadsheet's decimals": (text) => text.replace(/\d+/g, "$&.0"),
  dashes: (text) => text.replace(/(\d+) (\d+)/g, "$1-$2"),
  "spaced dashes": (text) => text.replace(/(\d+) (\d+)/g, "$1 – $2,"),
  arrows: (text) => text.replace(/(\d+) (\d+)/g, "$1->$2"),
  "the word to": (text) => text.replace(/(\d+) (\d+)/g, "$1 to $2,"),
  "a label before each count": (text) => text.replace(/^\d+$/gm, "How many: $&"),
});

/** Lists every order of some items. */
export const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => ordersOf(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

/** Six snake heads in a row, which one die cannot pass. */
export const WALL = "20 2 21 3 22 4 23 5 24 6 25 7";
