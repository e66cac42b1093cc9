import fs from "node:fs";
import { join } from "node:path";
import { boardData, findConfig } from "../boardData";
import { SLBoard } from "../SLBoard";
import { fileOf, fixture, folderOf, unixTest, WAYS_OF_SAVING } from "./support/helpers";
import { classroomBoards, fc } from "./support/properties";

const PICTURE = fixture("classroom.out").split("\n").slice(3, 9).join("\n");

test.each(WAYS_OF_SAVING)("a file saved with %s gives the same board", (_, save) => {
  expect(boardData(fileOf(save(fixture("classroom.txt")))).toString()).toBe(PICTURE);
});

test.each([
  ["4", [], []],
  ["4\n9 2", [[9, 2]], []],
  ["4\n\n2 9", [], [[2, 9]]],
  ["Width: 4\nSnakes:\nLadders: 2 9", [], [[2, 9]]],
  ["Side 4\nSnakes 9 2", [[9, 2]], []],
  ["4 wide\n9 2 (snakes)", [[9, 2]], []],
  ["4\nLadders: 3 8\nSnakes: 9 2", [[9, 2]], [[3, 8]]],
  ["4\nLadders:\n3 8", [], [[3, 8]]],
  ["Width:\n4\nLadders:\n3 8\nSnakes\n(9, 2)", [[9, 2]], [[3, 8]]],
])("%j needs no other line", (text, snakes, ladders) => {
  const board = boardData(fileOf(text));
  expect([board.getLength(), board.getSnakes(), board.getLadders()]).toEqual([16, snakes, ladders]);
});

test.each([
  ["", "it is empty"],
  ["# nothing\n", "it is empty"],
  ["hello", "it holds no board"],
  ["\x89PNG\r\n\x1a\n\0\0\0\r", "it is a binary file"],
  ["3.5", 'line 1: "3.5" cannot be the width'],
  ["Width -3", 'line 1: "-3" cannot be the width'],
  ["36 squares\n14 3", 'line 1: found "36 squares" where the width should be; give the squares'],
  ["Board size: 100\n99-54\n6-25", 'line 1: "Board size: 100" seems to count all the squares'],
  ["6 6", 'line 1: found "6 6" where the width should be, as one number'],
  ["6.000", 'line 1: "6.000" cannot be the width'],
  ["6\n14 -3", 'line 2: "-3" cannot be a square'],
  ["6 // width\n14 3 23", "line 2: 23 has no partner"],
  ["Board 2\n6\n14 3 23", "line 3: 23 has no partner"],
  ["6\nSnakes: 4 13", "line 2: the snake 4 to 13 must go down"],
  [
    "6 14 3 23 10 31 13 34 25 4 13 17 28",
    'line 1: found "6 14 3 23 10 31 13 34 25 4 13 17 28" where the width should be; use three lines',
  ],
  ["Width:\nsix", 'line 1: found "Width:" where the width should be'],
  ["14 3 23 10", 'line 1: found "14 3 23 10" where the width should be'],
  ["1", "line 1: the width is 1; it must be a whole number from 2 to 1000"],
  ["100000", "line 1: the width is 100000; it must be a whole number from 2 to 1000"],
  ["6\n12abc 3", 'line 2: "12abc" cannot be a square'],
  ["6\n14 \x1b[2J", 'line 2: "\\u001b" cannot be a square'],
  [`6\n${"9".repeat(500)} 3`, `line 2: "${"9".repeat(77)}..." cannot be a square`],
  ["6\n14 3 23", "line 2: 23 has no partner"],
  ["6\n14 3 4 13", "line 2: the snake 4 to 13 must go down"],
  ["6\n4 13 14 3", "line 2: the ladder 14 to 3 must go up"],
  ["6\n4 13\n14 3", "line 2: the snake 4 to 13 must go down"],
  ["6\nSnakes: 5 5", "line 2: the snake 5 to 5 must go down"],
  ["6\nLadders 14 3", "line 2: the ladder 14 to 3 must go up"],
  ["6\n\n14 3\n\n5 5", "line 5: the ladder 5 to 5 must go up"],
  ["6\n36 3", "line 2: the snake 36 to 3 is out of range; its ends must be squares from 2 to 35"],
  ["6\n14 1", "line 2: the snake 14 to 1 is out of range"],
  ["6\n14 3\n4 13\n5 9", 'line 4: "5 9" is left over'],
])("%j is refused", (text, message) => {
  const path = fileOf(text);
  expect(() => boardData(path)).toThrow(`${path}: ${message}`);
});

test("a folder, a missing file and a file that is too big are refused", () => {
  expect(() => boardData(folderOf())).toThrow("it is a folder");
  expect(() => boardData(join(folderOf(), "a\nb"))).toThrow("a\\u000ab: there is no such file");
  expect(() => boardData(fileOf(" ".repeat(11e6)))).toThrow("over the limit of 10 MB");
  expect(() => boardData(fileOf(`6\n${"9 2 ".repeat(6e5)}`))).toThrow("more squares than any");
  expect(() => boardData(fileOf("1\n".repeat(1.2e6)))).toThrow("more lines than any board needs");
});

/** The jumps that the rules keep, worked out with plain lists. */
function kept(snakes, ladders) {
  const jumps = [];
  for (const jump of [...snakes, ...ladders]) {
    if (!jumps.flat().some((square) => jump.includes(square))) jumps.push(jump);
  }
  return jumps;
}

test("any board, saved in any way, is read back with the jumps that the rules keep", () => {
  fc.assert(
    fc.property(classroomBoards, fc.constantFrom(...WAYS_OF_SAVING), (spec, [, save]) => {
      const [width, snakes, ladders] = spec;
      const text = `${width}\n${snakes.flat().join(" ")}\n${ladders.flat().join(" ")}\n`;
      const board = boardData(fileOf(save(text)));
      expect(board.getLength()).toBe(width * width);
      expect([...board.getSnakes(), ...board.getLadders()]).toEqual(kept(snakes, ladders));
    }),
  );
});

test("on any board, a move is a step, a clamp and at most one jump", () => {
  fc.assert(
    fc.property(classroomBoards, ([width, snakes, ladders]) => {
      const board = new SLBoard(width, snakes, ladders);
      const jumps = Object.fromEntries(kept(snakes, ladders));
      const landings = Array.from({ length: width * width + 5 }, (_, i) => i + 2);
      expect(landings.map((landing) => board.move(1, landing - 1))).toEqual(
        landings.map((landing) => jumps[landing] ?? Math.min(landing, width * width)),
      );
    }),
  );
});

test("on any board, every square is drawn once, by its number or by one label", () => {
  fc.assert(
    fc.property(classroomBoards, ([width, snakes, ladders]) => {
      const rows = new SLBoard(width, snakes, ladders).toString().split("\n");
      const cells = rows.flatMap((row, i) => (i % 2 ? row.split("\t").reverse() : row.split("\t")));
      const labelled = cells.flatMap((cell, i) => (cell === `${i + 1}` ? [] : [i + 1]));
      expect(new Set(cells).size).toBe(width * width);
      expect(new Set(labelled)).toEqual(new Set(kept(snakes, ladders).flat()));
    }),
  );
});

test("boardConfig.txt in the current folder comes before the fallback", () => {
  const exists = jest.spyOn(fs, "existsSync");
  exists.mockReturnValue(true);
  expect(findConfig("elsewhere")).toBe("boardConfig.txt");
  exists.mockReturnValue(false);
  expect(findConfig("elsewhere")).toBe(join("elsewhere", "boardConfig.txt"));
});

describe("a test's own mock of fs", () => {
  const BOARD = "4\n9 2\n";
  afterEach(() => jest.dontMock("fs"));

  test.each(["boardConfig.txt", "none.txt"])("is read in place of %s, as a spy", (path) => {
    jest.spyOn(fs, "readFileSync").mockReturnValue(BOARD);
    expect(boardData(path).getSnakes()).toEqual([[9, 2]]);
  });

  test.each([
    ["made by jest", undefined],
    ["that has only readFileSync", () => ({ readFileSync: jest.fn() })],
  ])("is read, as a mock %s", (_, factory) => {
    jest.doMock("fs", factory);
    jest.isolateModules(() => {
      jest.requireMock("fs").readFileSync.mockReturnValue(BOARD);
      const board = jest.requireActual("../boardData").boardData("boardConfig.txt");
      expect(board.getSnakes()).toEqual([[9, 2]]);
    });
  });
});

unixTest("a device that never ends is refused at the limit", () => {
  expect(() => boardData("/dev/zero")).toThrow("over the limit of 10 MB");
  expect(() => boardData("/dev/null")).toThrow("it is empty");
});
