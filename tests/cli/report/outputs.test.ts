// The files that grade writes.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkOutputs, writeOutputs } from "../../../tools/cli/report/outputs";
import { resultOf } from "../../marker/results";
import { folderOf } from "../../support/helpers";

const ANN = resultOf("ann", { die: 1 });

test("a folder is no place for a report, nor is one file for two", () => {
  const folder = folderOf();
  expect(() => checkOutputs([ANN], { csv: folder })).toThrow("it is a folder");
  expect(() => checkOutputs([ANN], { csv: `${folder}/./ann.txt`, feedback: folder })).toThrow(
    "two reports would be written to one file",
  );
});

test("an empty file may be replaced, and Gradescope's own report needs no backup", () => {
  const folder = folderOf({ "marks.csv": "", "results.json": '{ "score": 0 }' });
  const options = { csv: join(folder, "marks.csv"), gradescope: join(folder, "results.json") };
  checkOutputs([ANN], options);
  expect(writeOutputs([ANN], options)).toBe(true);
  expect(readdirSync(folder)).toEqual(["marks.csv", "results.json"]);
  expect(JSON.parse(readFileSync(options.gradescope, "utf8")).score).toBe(1);
});

test("a student's name cannot lead their feedback out of its folder", () => {
  const folder = folderOf();
  writeOutputs([{ ...ANN, id: "../a/b" }], { feedback: join(folder, "out") });
  expect([readdirSync(folder), readdirSync(join(folder, "out"))]).toEqual([
    ["out"],
    ["_._a_b.txt"],
  ]);
});
