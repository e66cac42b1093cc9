#!/usr/bin/env node
// The `snakes` program.

import { runCommand } from "./commands";

// A reader that has had enough, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`The output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 2);
});

void runCommand(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
