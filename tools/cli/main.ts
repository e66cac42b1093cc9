#!/usr/bin/env node
// The `snakes` program.

import { runCommand } from "./commands";

// It is not an error if the reader, such as `head`, closes the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`The output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 2);
});

void runCommand(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
