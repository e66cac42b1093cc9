// A compiler process: answers the marker's requests, one at a time. If it fails, it dies.

import { saveCodeCache } from "./cache"; // First, because it loads the compiler for the others.
import { compile, type Parsed } from "./compile";
import type { Request } from "./protocol";
import { typeErrorsOf } from "./types";

let last: Parsed;

process.on("message", (request: Request) => {
  if (request === "types") {
    const errors = typeErrorsOf(last);
    saveCodeCache();
    process.send!(errors);
  } else {
    const { parsed, compiled } = compile(request);
    last = parsed;
    process.send!(compiled);
  }
});
