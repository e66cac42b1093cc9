// A compiler process: answers the marker's requests, one at a time. If it fails, it dies.

import { saveCodeCache } from "./cache"; // First, because it loads the compiler for the others.
import { compile, parse, type Parsed } from "./compile";
import type { CompilerRequest } from "./protocol";
import { typeErrorsOf } from "./types";

let parsed: Parsed[] = [];

process.on("message", (request: CompilerRequest) => {
  if (request !== "types") parsed = request.map(parse);
  const answers = request === "types" ? typeErrorsOf(parsed) : compile(parsed);
  if (request === "types") saveCodeCache();
  process.send!(answers);
});
