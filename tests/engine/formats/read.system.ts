import { parseGame } from "../../../tools";
import { fixture } from "../../support/helpers";
import { fc } from "../../support/properties";

const SAMPLES = [
  [fixture("classroom.txt"), "classroom 36 d6 Aaron+Quinn 14>3 23>10 31>13 34>25 17>28 8>29 24>26"],
  [fixture("basic.txt"), "basic 20 d6 Ann+Mary Lou 17>4 13>9 4>11 9>15 2>12"],
  ["1\n62 5\n1\n2 37\n1\nMary Lou\n", "basic 100 d6 Mary Lou 62>5 2>37"],
  [
    fixture("extended.txt"),
    "extended 100 d12 Ann+Bob 87>23 43>11 98>56 76>36 12>45 40>60 73>91 62>81",
  ],
];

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
