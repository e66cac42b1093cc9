import { checkTranscript, parseGame } from "../../tools";
import { countedFile, games, printed, RULE_MIXES } from "../support/games";
import { fixture } from "../support/helpers";
import { fc } from "../support/properties";

const check = (name, edit = (text) => text, out = name) =>
  checkTranscript(parseGame(fixture(`${name}.txt`)), edit(fixture(`${out}.out`)));

test.each([
  ["basic", 7, "Ann"],
  ["classroom", 14, "Quinn"],
  ["extended-no-jumps", 62, "Bob"],
])("the %s example is legal, however it is spaced or coloured", (name, turns, winner) => {
  const loose = (text) => `\n${text.replace(/[ \t]/g, "  ").replaceAll("\n", " \r\n\r\n")}`;
  const tight = (text) => text.replace(/ \(|: /g, (gap) => gap.trim()).trimEnd();
  const coloured = (text) => text.replace(/\d+$/gm, "\x1b[1;32m$&\x1b[0m");
  const warned = (text) =>
    `${text}(node:71) [DEP0180] DeprecationWarning: fs.Stats constructor is deprecated.\n(Use \`node --trace-deprecation ...\` to show where the warning was created)\n`;
  for (const edit of [undefined, loose, tight, coloured, warned]) {
    expect(check(name, edit)).toEqual({ legal: true, turns, winner });
  }
});

test("the published extended sample ignores its first ladder on line 15", () => {
  expect(check("extended", undefined, "extended-no-jumps")).toMatchObject({
    legal: false,
    line: 15,
    found: "Ann rolled a 1 and moved from 39 to 40",
    possible: expect.arrayContaining(["Ann rolled a 1 and moved from 39 to 60"]),
  });
});

test("extended alone may leave out the winner's line", () => {
  const edit = (text) => text.replace(/.* wins the game\n/, "");
  expect(check("extended-no-jumps", edit).legal).toBe(true);
  expect(check("basic", edit).message).toBe('line 8 is missing: it must be "Ann wins the game"');
});

test("the notes from stderr may stand above a classroom game", () => {
  const note = "Note: the ladder 4 to 13 is left out, because square 13 is already used.\n";
  expect(check("classroom", (text) => note + text).legal).toBe(true);
});

test.each([
  ["classroom", "L2B\t7", "8\t7", 5, 'it must be "12 11 S2T 9 L2B 7"'],
  ["classroom", "1\t2\tS1T", "12\tS1T", 4, "it must be"],
  ["classroom", /\(a\)/g, "(q)", 12, "a letter a to z that nobody else has"],
  ["classroom", /\(q\)/g, "(Q)", 11, "a letter a to z"],
  [
    "classroom",
    "10\nQuinn (a): 16\nAaron (q): 3",
    "10\nQuinn (a): 16\nAaron (q): 14",
    19,
    "from 10 and can reach only 3, 11 to 13, 15, 16",
  ],
  ["classroom", "Quinn (a): 6\n", "", 14, "Quinn is to play from 1"],
  ["classroom", "WINNER Quinn a", "WINNER Aaron q", 27, 'it must be "WINNER Quinn a"'],
  [
    "basic",
    "rolled a 2 and moved from 0 to 12",
    "rolled a 7 and moved from 0 to 7",
    1,
    "by only 1 to 6",
  ],
  ["basic", "from 0 to 11", "from 0 to 1 1", 2, "a roll of 4 gives"],
  ["basic", /$/, "Game Over", 9, "the game has ended"],
  ["extended-no-jumps", "Bob wins", "Ann wins", 63, 'it must be "Game Over"'],
  [
    "extended-no-jumps",
    "a 6 and moved from 0 to 6",
    "a 12 and moved from 0 to 12",
    1,
    "1 to 11, 13 to 23, 25 to 35",
  ],
])("%s with %p changed to %j is illegal at line %i", (name, from, to, line, reason) => {
  expect(check(name, (text) => text.replace(from, to))).toMatchObject({
    legal: false,
    line,
    message: expect.stringContaining(reason),
  });
});

test("a third highest roll may not be moved", () => {
  const game = parseGame(countedFile(50), { onMax: "again" });
  const moves = [0, 6, 12].map((from) => `Ann rolled a 6 and moved from ${from} to ${from + 6}`);
  expect(checkTranscript(game, moves.join("\n")).message).toContain(
    "from 12 and can move by only 1 to 5",
  );
});

test.each(RULE_MIXES)("under %j, play is legal and an impossible move is not", (rules) => {
  fc.assert(
    fc.property(games({ ...rules, maxTurns: 300 }), fc.nat(), fc.nat(), (game, seed, pick) => {
      const lines = printed(game, { seed });
      expect(checkTranscript(game, lines.join("\n")).legal).toBe(true);

      // Where the roll is printed, any other end is impossible; otherwise, a jump's start is.
      const moves = [...lines.keys()].filter((i) => /rolled|^(?!Player).*: \d+$/.test(lines[i]));
      const index = moves[pick % moves.length];
      const start = [...game.board.getSnakes(), ...game.board.getLadders()][0]?.[0];
      lines[index] = lines[index].replace(/\d+$/, (end) =>
        game.layout === "classroom" ? (start ?? game.board.getLength() + 1) : Number(end) + 1,
      );
      expect(checkTranscript(game, lines.join("\n"))).toMatchObject({
        legal: false,
        line: index + 1,
      });
    }),
    { numRuns: 40 },
  );
});
