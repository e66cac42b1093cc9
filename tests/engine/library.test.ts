import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../tools";
import { ROOT } from "../support/helpers";

test("the package exports what its docs show", () => {
  const docs = readFileSync(join(ROOT, "docs/library.md"), "utf8");
  const names = Object.keys(library).sort();
  expect(names.join(" ")).toBe(
    "Die Player SLBoard boardData checkTranscript formatEvent parseGame play readGame",
  );
  expect(names.filter((name) => !docs.includes(name))).toEqual([]);
});
