/** @type {import("jest").Config} */
module.exports = {
  preset: "ts-jest",
  testMatch: ["<rootDir>/tests/**/*.{test,spec}.{ts,js}"],
  modulePathIgnorePatterns: ["<rootDir>/dist"],
  setupFiles: ["<rootDir>/tests/seed.ts"],
  maxWorkers: 2,
  // Some tests start real programs, which is slow on a busy machine.
  testTimeout: 120_000,
  // With --coverage, every line and branch of the root files must be run.
  collectCoverageFrom: ["*.ts"],
  coverageReporters: ["text"],
  coverageThreshold: {
    global: { statements: 100, branches: 100, functions: 100, lines: 100 },
  },
};
