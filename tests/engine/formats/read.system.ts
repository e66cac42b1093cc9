import { parseGame } from "../../../tools";
import { SAMPLES } from "../../support/games";
import { fc } from "../../support/properties";

test("a damaged file is either read or refused in one printable line", () => {
  const pieces = fc.constantFrom(
    "",
    "\n",
    " ",
    "0",
    "7",
    "999999999",
    "-",
    ".",
    "x",
    "#",
    ":",
    "\x1b",
    "\0",
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), pieces), { minLength: 1, maxLength: 4 });
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), edits, ([text], changes) => {
      for (const [place, length, piece] of changes) {
        const at = place % (text.length + 1);
        text = text.slice(0, at) + piece + text.slice(at + length);
      }
      try {
        outcomes.add(parseGame(text).layout);
      } catch (error) {
        expect(error.message).toMatch(/^(line \d+: |it |this board )[ -~]+$/);
        expect(error.message).not.toMatch(/undefined|NaN|Cannot read|is not a/);
        outcomes.add("refused");
      }
    }),
    { numRuns: 3000 },
  );
  expect(outcomes.size).toBe(4);
});
