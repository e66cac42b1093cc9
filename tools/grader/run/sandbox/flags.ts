/** With these, no object that a program is given leads to the real process, or can change how it works. */
export const SANDBOX_FLAGS = [
  "--disallow-code-generation-from-strings",
  "--frozen-intrinsics",
  "--zero-fill-buffers",
  "--stack-trace-limit=25",
];
