// The settings of the grading suite, which run.ts starts.

/** @type {import("jest").Config} */
module.exports = {
  preset: "ts-jest",
  rootDir: "../../..",
  roots: [__dirname],
  testMatch: ["**/rubric.suite.ts"],
  verbose: true,
};
