// Work that is the same but for names, comments and layout.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { answerFiles } from "../../tools/course/model";
import { readCourse } from "../../tools/course/settings";
import { handoutFiles } from "../../tools/course/starter/handout";
import { Copies } from "../../tools/grader/copies";
import { A, B, mapFiles, MODEL, within } from "../grader/solutions";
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
      attention.flatMap((note) => /same as that of (.*), apart/.exec(note)?.[1] ?? []).join("; "),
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
    bo: "ann",
    di: "",
  });
  const out = folderOf();
  const { stdout } = await command(["export", course, "--out", out, "--accept-suggestions"]);
  expect(stdout).toMatch(
    /ann, with 10: the code is the same as that of bo.*\n.*\n +cy, with 4: near miss/,
  );
  expect(readFileSync(join(out, "feedback/ann.txt"), "utf8")).not.toContain("same as");
});

test("a big group is named in part", () => {
  const copies = new Copies([..."abcdefghij"].map((name) => ({ name, shape: "one" })));
  expect(["b", "j"].map((name) => copies.notesOn(name, "one")[0].split(", apart")[0])).toEqual([
    "the code is the same as that of a, c, d, e, f and 4 more",
    "the code is the same as that of a, b, c, d, e and 4 more",
  ]);
});
