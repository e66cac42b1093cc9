// A compiler process: answers the marker's requests, one at a time. If it fails, it dies.

import { saveCodeCache } from "./cache"; // First, because it loads the compiler for the others.
import { compile, parse, type Parsed } from "./compile";
import type { Compiled, CompilerRequest, TypeFault } from "./protocol";
import { typeErrorsOf } from "./types";

/** Returns the request handler. It keeps the last batch, because a later "types" request refers to it. */
export function answerer(): (request: CompilerRequest) => Compiled[] | TypeFault[][] {
  let parsed: Parsed[] = [];
  return (request) => {
    if (request !== "types") {
      parsed = request.map(parse);
      return compile(parsed);
    }
    const errors = typeErrorsOf(parsed);
    saveCodeCache();
    return errors;
  };
}

if (require.main === module) {
  const answer = answerer();
  process.on("message", (request: CompilerRequest) => process.send!(answer(request)));
}
