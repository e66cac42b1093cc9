// The grading suite: SUBMISSION=folder npm run grade

/** @type {import("jest").Config} */
module.exports = {
  preset: "ts-jest",
  rootDir: "../../../..",
  roots: [__dirname],
  testMatch: ["**/rubric.suite.ts"],
  globalSetup: `${__dirname}/setup.ts`,
  verbose: true,
  // A failure is a finding about the student's code; the suite's own stack would only distract.
  noStackTrace: true,
};
