import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { unusedName, withLegalPaths } from "../../tools/files/names";
import { courseOf } from "../course/courses";
import { grade, settle, sheet, three, workFolder } from "../course/quick";
import { within } from "../marker/solutions";
import { unixTest } from "../support/helpers";
import { fc } from "../support/properties";

/** From Microsoft's page on naming files. */
const ILLEGAL = /[<>:"/\\|?*\p{Cc}]|[. ]$|^$|^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/iu;

test.each([
  ["Ada Okafor", "", "Ada Okafor"],
  ["Aux", "", "_Aux"],
  ["con. ", "", "_con"],
  ["Nul", ".txt", "_Nul.txt"],
  ["Al Lee Jr.", "", "Al Lee Jr"],
  ["Al Lee Jr.", ".txt", "Al Lee Jr..txt"],
  ["a:b", "", "a_b"],
])("%j with %j is written as %j", (wanted, extension, name) => {
  expect(unusedName(wanted, new Set(), extension)).toBe(name);
});

test("any names become legal, and differ in more than letter case", () => {
  const part = fc.constantFrom(..."Aux aux COM1 lpt² . .. : ? σ ς Σ ı I a txt".split(" "), " ");
  const name = fc.array(part, { maxLength: 3 }).map((parts) => parts.join(""));
  const property = (wanted) => {
    const taken = new Set();
    const asFolders = wanted.map((one) => unusedName(one, taken));
    const asFiles = [...withLegalPaths(new Map(wanted.map((one) => [one, ""]))).keys()];
    for (const names of [asFolders, asFiles]) {
      expect(names.filter((one) => ILLEGAL.test(one))).toEqual([]);
      expect(new Set(names.map((one) => one.toUpperCase())).size).toBe(wanted.length);
    }
  };
  fc.assert(fc.property(fc.uniqueArray(name), property), { numRuns: 1000 });
});

unixTest(
  "a folder that Windows cannot hold still opens, is pointed out, and may be renamed",
  async () => {
    const course = courseOf();
    workFolder.isWritten = true;
    await grade(course, within("Aux", { ...three(""), "nul.txt": "", "A.ts": "", "a.ts": "" }));
    await settle(course, "Aux", { marks: { turn: 1 } });
    const [legal, old] = ["_Aux", "Aux"].map((name) => join(course, "students", name));
    expect(readdirSync(join(legal, "work"))).toEqual(
      expect.arrayContaining(["_nul.txt", expect.stringMatching(/^a-2.ts$/i)]),
    );
    renameSync(legal, old);
    expect((await grade(course)).notes).toContain(
      `Windows cannot hold ${old}; give that folder any other name`,
    );
    const before = await sheet(course);
    renameSync(old, legal);
    expect([before[0].total, await sheet(course)]).toEqual(["9", before]);
  },
);
