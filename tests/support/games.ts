// Games for the tests of tools/.

import { formatEvent, parseGame, play } from "../../tools";
import { fixture } from "./helpers";
import { classroomBoards, fc } from "./properties";

/** A file in each layout, with a summary of its game. */
export const SAMPLES = [
  [fixture("classroom.txt"), "classroom 36 d6 Aaron+Quinn 14>3 23>10 31>13 34>25 17>28 8>29 24>26"],
  [fixture("basic.txt"), "basic 20 d6 Ann+Mary Lou 17>4 13>9 4>11 9>15 2>12"],
  ["1\n62 5\n1\n2 37\n1\nMary Lou\n", "basic 100 d6 Mary Lou 62>5 2>37"],
  [
    fixture("extended.txt"),
    "extended 100 d12 Ann+Bob 87>23 43>11 98>56 76>36 12>45 40>60 73>91 62>81",
  ],
];

/** The text of a basic or an extended file. Jumps are written as "17 4". */
export function countedFile(squares, snakes = [], ladders = [], layout = "basic") {
  const jumps = [snakes.length, ...snakes, ladders.length, ...ladders];
  const parts = layout === "basic" ? [...jumps, 2, "Ann", "Bob"] : [2, "Ann Bob", 6, ...jumps];
  return [squares, ...parts].join("\n");
}

export const printed = (game, options) =>
  [...play(game, options)].flatMap((event) => formatEvent(game, event));

/** Every mix of the three rules that are words. */
export const RULE_MIXES = ["clamp", "stay", "bounce"].flatMap((overshoot) =>
  ["none", "add", "again"].flatMap((onMax) =>
    ["first", "last"].map((until) => ({ overshoot, onMax, until })),
  ),
);

const countedFiles = fc.integer({ min: 4, max: 40 }).chain((squares) => {
  const jump = fc.tuple(
    fc.integer({ min: 1, max: squares - 1 }),
    fc.integer({ min: 1, max: squares }),
  );
  const jumps = fc.uniqueArray(jump, { selector: ([start]) => start, maxLength: 8 });
  return fc.tuple(jumps, fc.constantFrom("basic", "extended")).map(([all, layout]) => {
    const going = (sign) =>
      all.filter(([a, b]) => Math.sign(b - a) === sign).map((j) => j.join(" "));
    return countedFile(squares, going(-1), going(1), layout);
  });
});

const classroomFiles = classroomBoards.map(([width, ...lists]) =>
  [width, ...lists.map((jumps) => jumps.flat().join(" "))].join("\n"),
);

/** Arbitrary games that can be won, in every layout, under the given rules. */
export function games(rules) {
  const options = fc.record({
    faces: fc.integer({ min: 2, max: 6 }),
    dice: fc.integer({ min: 1, max: 2 }),
    players: fc.subarray(["Ann", "Mary Lou", "R2 D2", "Cy"], { minLength: 1 }),
  });
  return fc
    .tuple(fc.oneof(classroomFiles, countedFiles), options)
    .map(([text, chosen]) => {
      try {
        return parseGame(text, { ...chosen, ...rules });
      } catch (error) {
        if (/cannot be won|into a loop/.test(error.message)) return undefined;
        throw error;
      }
    })
    .filter((game) => game !== undefined);
}
