/** @type {import("jest").Config} */
module.exports = {
  preset: "ts-jest",
  // A test may be in tests/ or beside its class. A course or a starter in this folder is left out.
  testMatch: ["<rootDir>/{,tests/**/,__tests__/**/}*.{test,spec}.{ts,js}"],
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
  collectCoverageFrom: ["*.ts", "internal/*.ts"],
  coverageReporters: ["text"],
};
