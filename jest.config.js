/** @type {import("jest").Config} */
module.exports = {
  preset: "ts-jest",
  testMatch: ["<rootDir>/tests/**/*.{test,spec}.{ts,js}"],
  modulePathIgnorePatterns: ["<rootDir>/dist"],
  // atomically and its packages come only as ES modules, which jest cannot require.
  transform: {
    "(atomically|stubborn-|when-exit).*\\.js$": ["ts-jest", { tsconfig: { allowJs: true } }],
  },
  transformIgnorePatterns: ["node_modules.(?!atomically|stubborn-|when-exit)"],
  testEnvironment: "<rootDir>/tests/support/environment.js",
  setupFiles: ["<rootDir>/tests/support/seed.ts", "<rootDir>/tests/support/sharedMarker.ts"],
  maxWorkers: 2,
  // A worker that holds a compiler can need more than jest's half a second to exit.
  workerGracefulExitTimeout: 5000,
  // Inside jest, every use of a global is slow unless it is named here.
  sandboxInjectedGlobals: "Math Number String Array Object Map Set JSON Boolean Symbol".split(" "),
  // Some tests start real programs, which is slow on a busy machine.
  testTimeout: 120_000,
  // With --coverage, every line and branch of the root files and internal/ must be run, except for
  // the call of main in SLGame.ts, which tests/program.test.ts runs out of the coverage tool's sight.
  collectCoverageFrom: ["*.ts", "internal/*.ts"],
  coverageReporters: ["text"],
  coverageThreshold: {
    global: { statements: -1, branches: -1, functions: 100, lines: 100 },
  },
};
