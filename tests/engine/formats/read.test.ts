import { parseGame, readGame } from "../../../tools";
import { countedFile, SAMPLES } from "../../support/games";
import { fileOf, fixture, WALL, WAYS_OF_SAVING } from "../../support/helpers";

const summary = ({ layout, board, players, rules }) =>
  `${layout} ${board.getLength()} d${rules.faces} ${players.join("+")} ` +
  [...board.getSnakes(), ...board.getLadders()].map((jump) => jump.join(">")).join(" ");

test.each(WAYS_OF_SAVING)("every layout gives the same game when saved with %s", (_, save) => {
  for (const [text, expected] of SAMPLES)
    expect(summary(readGame(fileOf(save(text))))).toBe(expected);
});

test.each([
  ["0\n0\n1\nAnn", "basic 100 d6 Ann "],
  ["Snakes 0\nLadders 1\n2 37\nPlayers: 1\nAnn", "basic 100 d6 Ann 2>37"],
  ["Board size 50\n0\n0\n2\nPlayer 1\nPlayer 2", "basic 50 d6 Player 1+Player 2 "],
  ["9\n0\n0\n2\n1\n2", "basic 9 d6 1+2 "],
  ["9\n2\nMary Lou\nBob\n4\n0\n0", "extended 9 d4 Mary Lou+Bob "],
  ["9\n2\nMary Lou, Bob\n4\n0\n0", "extended 9 d4 Mary Lou+Bob "],
  ["9\n1\nMary Lou\n4\n0\n0", "extended 9 d4 Mary Lou "],
  ["9\n2\nPlayer 1\nPlayer 2\n4\n0\n0", "extended 9 d4 Player 1+Player 2 "],
  ...[
    "50 // board size",
    "50 (board size)",
    "Board: 50 squares",
    "50 squares",
    "The size is 50",
  ].map((line) => [`${line}\n1\n9 4\n0\n1\nAnn`, "basic 50 d6 Ann 9>4"]),
  ["Board: 50 squares\n20\n0\n0\n1\nAnn", "basic 20 d6 Ann "],
  [
    "20\n1 ladder\nLadder: 2 9\n1 snake\nSnake: 9 4\n1 player\nName: Ann",
    "basic 20 d6 Ann 9>4 2>9",
  ],
  ['9\n0\n0\n2\n"Lee, Al",""\n"Al ""Big"" Lee"', 'basic 9 d6 Lee, Al+Al "Big" Lee '],
  ['9\n0\n0\n2\nAl "Big" Lee\nTeam: a//b', 'basic 9 d6 Al "Big" Lee+Team: a//b '],
  ...[
    "Names: Ann, Bob",
    "Players: Ann Bob",
    "Ann, and Bob",
    "Spieler: Ann; Bob",
    "Player 1: Ann, Player 2: Bob",
    'Names:,"Ann","Bob"',
    '"Ann" "Bob"',
    '"Names: Ann, Bob"',
    "“Ann”, “Bob”",
  ].map((line) => [`9\n2\n${line}\n4\n0\n0`, "extended 9 d4 Ann+Bob "]),
  ["9\n2\nZoë\u00a0李\n4\n0\n0", "extended 9 d4 Zoë+李 "],
])("%j is read", (text, expected) => {
  expect(summary(parseGame(text))).toBe(expected);
});

test("a curly apostrophe saved as Windows-1252 is kept", () => {
  const path = fileOf(Buffer.from("9\n0\n0\n1\nO\x92Neil", "latin1"));
  expect(readGame(path).players).toEqual(["O’Neil"]);
});

test.each([
  ["Our little board of 50", true],
  ["A 7x7 board", true],
  ["Just 8 squares this time", true],
  ["Sheet for week 3", false],
  ["A 10 by 10 board", false],
  ["My board", false],
])("under the title %j, a file with no size has a note: %p", (title, noted) => {
  const { board, note } = parseGame(`${title}\n1\n9 4\n0\n1\nAnn`);
  expect(board.getLength()).toBe(100);
  expect(note?.split(".")[0]).toBe(
    noted
      ? `Note: line 1, "${title}", was read as a title, so the board has 100 squares`
      : undefined,
  );
  expect(parseGame(`${title}\n20\n1\n9 4\n0\n1\nAnn`).note).toBeUndefined();
});

test("a size that may have been a title has a note", () => {
  const { board, note } = parseGame("Spring 2026\n0\n0\n1\nAnn");
  expect(board.getLength()).toBe(2026);
  expect(note).toContain('line 1, "Spring 2026", was read as the number of squares');
  expect(parseGame("50 squares\n0\n0\n1\nAnn").note).toBeUndefined();
});

test("a flag beats the file", () => {
  const game = parseGame(fixture("extended.txt"), { faces: 4, players: ["Cy"], onMax: "none" });
  expect(game).toMatchObject({
    players: ["Cy"],
    rules: { faces: 4, onMax: "none", until: "last" },
  });
});

test.each([
  [countedFile(20, ["17 4.5"]), 'line 3: "4.5" cannot be a square', "basic"],
  [countedFile(20, ["17 -3"]), 'line 3: "-3" cannot be a square', "basic"],
  [countedFile(20, ["17 4 9"]), 'line 3: found "17 4 9" where snake 1 of 1 should be', "basic"],
  [countedFile(20, ["4 11"], ["4 11"]), "line 3: the snake 4 to 11 must go down", "basic"],
  [countedFile(20, [], ["4 21"]), "line 4: the ladder 4 to 21 is out of range", "basic"],
  [countedFile(20, ["9 4"], ["4 9"]), "line 3: the jump 9 to 4 leads into a loop", "basic"],
  [countedFile(20, ["9 4"], ["9 12"]), "line 5: the ladder 9 to 12 is a second jump", "basic"],
  [
    countedFile(20, ["20 4"], [], "extended"),
    "line 6: the snake 20 to 4 starts on the last",
    "extended",
  ],
  [countedFile(1000001), "line 1: the number of squares is 1000001; it must be", "basic"],
  ["Squares: 1,000\n1\n9 4\n0\n1\nAnn", 'line 1: found "Squares: 1,000" where', "basic"],
  ["8 // board size\n1\n9 4\n0\n1\nAnn", "line 3: the snake 9 to 4 is out of range", "basic"],
  ["2\n17 4\n0\n1\nAnn", 'line 3: found "0" where snake 2 of 2 should be', "basic"],
  ["Squares 8\n1\n9 4\n0\n1\nAnn", "line 3: the snake 9 to 4 is out of range", "basic"],
  ["20\n2\n17 4\n0\n1\nAnn", 'line 4: found "0" where snake 2 of 2 should be', "basic"],
  ["20\n0\n0\n3\nAnn\nBob", "line 6: the file ends here, but name 3 of 3 should follow", "basic"],
  ["20\n0\n0\n1\nAnn\nBob", 'line 6: "Bob" is left over', "basic"],
  ["20\n0\n0\n2\nAnn\nAnn", 'line 6: two players are named "Ann"', "basic"],
  ["20\n0\n0\n1\nA\x1bn", 'line 5: the name "A\\u001bn" holds a control character', "basic"],
  ["20\n0\n0\n1001\nAnn", "line 4: the number of players is 1001", "basic"],
  ["20\n3\nAnn Bob\n6\n0\n0", 'line 3: found "Ann Bob" where 3 name(s) should be', "extended"],
  ["20\n3\nAnn\nBob\n6\n0\n0", 'line 5: found the number "6" where name 3 of 3', "extended"],
  ["20\n2\nAnn Ann\n6\n0\n0", 'line 3: two players are named "Ann"', "extended"],
  [
    "20\n2\nAnn Bob\nNumber of dice: 2\n0\n0",
    'line 4: found "Number of dice: 2" where the number of faces',
    "extended",
  ],
  ["20\n2\nAnn Bob\n121\n0\n0", "line 4: the number of faces is 121", "extended"],
  ["6\n14 3 23", "line 2: 23 has no partner", "classroom"],
  ["6\n14 3 23 10\n4 13\n7", 'line 4: "7" is left over', "classroom"],
])("%j is refused", (text, message, closest) => {
  expect(() => parseGame(text)).toThrow(message);
  expect(() => parseGame(text)).toThrow(`${closest} is the closest`);
});

test.each([
  [`6\n${WALL}`, {}, "this board cannot be won: square 36 cannot be reached from square 1"],
  ["6\n14 3", { layout: "basic" }, "line 2: the file ends here, but snake 2 of 6"],
  ["6", { layout: "modern" }, 'layout is "modern"; use classroom, basic, extended'],
  ["6", { dice: 21 }, "the highest roll, 21 dice × 6 faces, is 126"],
  [fixture("extended.txt"), { dice: 11 }, "the highest roll, 11 dice × 12 faces, is 132"],
  [fixture("basic.txt"), { players: ["Ann", " "] }, "a name is empty"],
  [fixture("classroom.txt"), { players: ["Ann", "Ann"] }, "two players are named"],
])("%j with %j is refused", (text, options, message) => {
  expect(() => parseGame(text, options)).toThrow(new RegExp(`^${message}`));
});

test("many dice are allowed if the file's die is small", () => {
  expect(parseGame("99\n1\nAnn\n2\n0\n0", { dice: 30 }).rules).toMatchObject({
    dice: 30,
    faces: 2,
  });
});

test("a label may be on a line of its own, above its count", () => {
  const text = "Size: 50\nSnakes: 1\n9 4\nLadders: 2\n2 7\n3 8\nNumber of players: 2\nAnn\nBob\n";
  for (const one of [text, text.replace(/.*\n/, "")]) {
    const { board, players } = parseGame(one.replaceAll(": ", ":\n"));
    expect([board.getLength(), board.getSnakes(), board.getLadders().length, players]).toEqual([
      one === text ? 50 : 100,
      [[9, 4]],
      2,
      ["Ann", "Bob"],
    ]);
  }
});
