// The `snakes` command as a function call. Where the process itself is tested, use `snakes` in helpers.ts.

import { runCommand } from "../../tools/cli/commands";
import { ROOT } from "./helpers";

/** Runs a command in a working folder, and returns what it printed and its exit status. */
export async function command(args, { cwd = ROOT } = {}) {
  const printed = { stdout: "", stderr: "" };
  const streamFor = (name) => ({
    write(text, done) {
      printed[name] += text;
      done?.();
    },
  });
  const spies = [
    jest.spyOn(process, "stdout", "get").mockReturnValue(streamFor("stdout")),
    jest.spyOn(process, "stderr", "get").mockReturnValue(streamFor("stderr")),
    jest.spyOn(console, "log").mockImplementation((text) => process.stdout.write(`${text}\n`)),
    jest.spyOn(console, "error").mockImplementation((text) => process.stderr.write(`${text}\n`)),
  ];
  process.chdir(cwd);
  try {
    const status = await runCommand(args);
    return { ...printed, status };
  } finally {
    process.chdir(ROOT);
    for (const spy of spies) spy.mockRestore();
  }
}
