// Work that is nearly the same.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Copies } from "../../tools/course/copies";
import { readCourse } from "../../tools/course/settings";
import { handoutFiles } from "../../tools/starter/handout";
import { answerFiles } from "../../tools/starter/model";
import { A, B, mapFiles, MODEL, within } from "../marker/solutions";
import { textsOf, visit } from "../review/pages";
import { command } from "../support/command";
import { folderOf } from "../support/helpers";
import { courseOf } from "./courses";

const disguised = (files) =>
  mapFiles(files, (name, text) => [
    name,
    text
      .replace(/\/\*\*.*\*\/|\/\/.*/g, "// Mine.")
      .replace(/\b(first|current|faceUp|player|random)\b(?!\()(?<!Math.random)/g, "my_$1")
      .replace(/this\.random\(/g, "this.my_random(")
      .replace(/(while \(second.*\)) (second.*;)$/m, "$1\n{\n$2\n}")
      .replace(/;$/gm, "")
      .replaceAll('"', "'")
      .replaceAll("  ", "\t"),
  ]);
const classOf = (students) =>
  folderOf(Object.assign({}, ...Object.entries(students).map(([id, files]) => within(id, files))));
const matchesIn = ({ stdout }) =>
  Object.fromEntries(
    JSON.parse(stdout).submissions.map(({ id, attention }) => [
      id,
      attention.flatMap((note) => /same as that of (.*)/.exec(note)?.[1] ?? []).join("; "),
    ]),
  );

test("each copy is listed with whose it matches, and unfinished or different work is not", async () => {
  const course = courseOf({ rules: { overshoot: "bounce" } });
  const skeleton = handoutFiles(readCourse(course)).get("SLGame.ts");
  const students = classOf({
    ann: A(),
    bo: disguised(A()),
    cy: B(),
    di: { ...B(), "Die.ts": MODEL()["Die.ts"].replace("export class", "export default class") },
    ed: disguised(MODEL("SLGame.ts", '"Aaron"', '"Zoe"')),
    fay: disguised(Object.fromEntries(answerFiles(readCourse(course)))),
    gus: { ...MODEL(), "SLGame.ts": skeleton },
    hal: { ...MODEL(), "SLGame.ts": skeleton },
  });
  const feedback = folderOf();
  const run = await command([
    "grade",
    students,
    "--course",
    course,
    "--no-save",
    "--json",
    "--feedback",
    feedback,
  ]);
  expect(matchesIn(run)).toEqual({
    ...{ ann: "bo", bo: "ann", cy: "", di: "", gus: "", hal: "" },
    ...{ ed: "the public model answer", fay: "this course's model answer" },
  });
  const totals = JSON.parse(run.stdout).submissions.map(({ total }) => total);
  expect([totals[0], totals[1], totals[5]]).toEqual([8, 8, 10]);
  expect(readFileSync(join(feedback, "ann.txt"), "utf8")).not.toMatch(/same as|\bbo\b/);
});

test("in a course, later work is compared with earlier, and the export lists both", async () => {
  const course = courseOf();
  const noSix = B("Die.ts", /randomInt\(1, 7\)/g, "randomInt(1, 6)");
  await command(["grade", classOf({ ann: B(), cy: noSix }), "--course", course]);
  const later = classOf({ bo: disguised(B()), di: A() });
  expect(matchesIn(await command(["grade", later, "--course", course, "--json"]))).toEqual({
    bo: "ann and cy",
    di: "",
  });
  const out = folderOf();
  const { stdout } = await command(["export", course, "--out", out, "--accept-suggestions"]);
  expect(stdout).toMatch(/ann, with 10: the code is nearly the same as that of bo and cy/);
  expect(stdout).toMatch(/cy, with 4: the gate is closed; without it the total would be 9;/);
  expect(readFileSync(join(out, "feedback/ann.txt"), "utf8")).not.toContain("same as");
});

test("a copy is listed after small changes, and the review shows the pair side by side", async () => {
  const changed = (files) =>
    mapFiles(files, (name, text) => [
      name,
      text
        .replaceAll("private ", "")
        .replace(" === ", " == ")
        .replace(/die\.throw\(\);/, "$& console.log(`${1 + 1}`);"),
    ]);
  const course = courseOf();
  const students = classOf({ ann: B(), bo: changed(B()), cy: changed(MODEL()) });
  expect(matchesIn(await command(["grade", students, "--course", course, "--json"]))).toEqual({
    ann: "bo",
    bo: "ann",
    cy: "the public model answer",
  });
  const { open } = await visit(course);
  const links = [...(await open("")).html.matchAll(/href="\/\w+\/(pair\/.*?)">(.*?)</g)];
  expect(links.map(([, , text]) => text)).toEqual(["Like the public model answer", "A group of 2"]);
  const pairs = ["cy and the public model answer", "ann and bo"];
  for (const [i, [, path]] of links.entries()) {
    const headings = textsOf((await open(path)).html, "h2");
    expect(headings.filter((one) => !one.endsWith(".ts")).join(" and ")).toBe(pairs[i]);
  }
});

test("a chain of like work is one group, and each is said to be like only its neighbours", () => {
  const from = (first) => Array.from({ length: 100 }, (_, i) => first + i);
  const shapes = { a: from(0), b: from(10), c: from(20), d: from(500), e: from(0) };
  const copies = new Copies(
    Object.entries(shapes).map(([key, shape]) => ({ key, name: key, shape })),
  );
  expect(copies.groups.map((group) => group.map(({ key }) => key).join(""))).toEqual(["abce"]);
  expect(copies.matchesOf("c", shapes.c).map(({ key }) => key)).toEqual(["b"]);
});

test("a big group is named in part", () => {
  const copies = new Copies(
    [..."abcdefghij"].map((name) => ({ key: name, name, shape: [1, 2, 3] })),
  );
  expect(["b", "j"].map((name) => copies.notesOn(name, [1, 2, 3])[0].text)).toEqual([
    "the code is nearly the same as that of a, c, d, e, f and others",
    "the code is nearly the same as that of a, b, c, d, e and others",
  ]);
});
