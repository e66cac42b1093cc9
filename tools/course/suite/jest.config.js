// The grading suite: [COURSE=folder] [SUBMISSION=folder] npm run grade

/** @type {import("jest").Config} */
module.exports = {
  preset: "ts-jest",
  rootDir: "../../..",
  roots: [__dirname],
  testMatch: ["**/rubric.suite.ts"],
  globalSetup: `${__dirname}/setup.ts`,
  verbose: true,
};
