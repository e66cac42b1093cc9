import { SLBoard } from "../SLBoard";

// prettier-ignore
const board = new SLBoard(
  6,
  [[14, 3], [23, 10], [31, 13], [34, 25]],
  [[4, 13], [17, 28], [8, 29], [24, 26], [29, 33]],
);

describe("an SLBoard", () => {
  test("has width × width squares", () => {
    expect(board.getLength()).toBe(36);
  });

  test("knows a snake by its head", () => {
    expect([14, 3, 17, 5].map((n) => board.isSnake(n))).toEqual([true, false, false, false]);
    expect([14, 3, 17, 5].map((n) => board.getSnakeTail(n))).toEqual([3, 3, 17, 5]);
  });

  test("knows a ladder by its bottom", () => {
    expect([17, 28, 14, 5].map((n) => board.isLadder(n))).toEqual([true, false, false, false]);
    expect([17, 28, 14, 5].map((n) => board.getLadderTop(n))).toEqual([28, 28, 14, 5]);
  });

  test("leaves out a jump with either end on a square that is already used", () => {
    expect(board.isLadder(4)).toBe(false);
    expect(board.isLadder(29)).toBe(false);
  });

  test.each([
    ["goes forward", 1, 4, 5],
    ["slides down a snake", 10, 4, 3],
    ["climbs a ladder", 5, 3, 29],
    ["stays on a snake's tail", 1, 2, 3],
    ["stays on a ladder's top", 25, 3, 28],
    ["can land exactly on the last square", 32, 4, 36],
    ["stops on the last square", 35, 6, 36],
  ])("has a move that %s", (_, from, steps, to) => {
    expect(board.move(from, steps)).toBe(to);
  });

  test("draws itself from the top left, with every second row reversed", () => {
    expect(board.toString().split("\n")).toEqual(
      [
        "1    2    S1T  4    5    6",
        "12   11   S2T  9    L2B  7",
        "S3T  S1H  15   16   L1B  18",
        "L3B  S2H  22   21   20   19",
        "S4T  L3T  27   L1T  L2T  30",
        "36   35   S4H  33   32   S3H",
      ].map((row) => row.replace(/ +/g, "\t")),
    );
  });

  test("refuses a jump that goes the wrong way or off the board", () => {
    expect(() => new SLBoard(6, [[3, 14]], [])).toThrow("snake 3 to 14 must go down");
    expect(() => new SLBoard(6, [], [[14, 3]])).toThrow("ladder 14 to 3 must go up");
    expect(() => new SLBoard(6, [], [[3, 36]])).toThrow("squares from 2 to 35");
  });
});
