// The optional arguments of the root classes, which the assignment itself does not ask for.

import { Die } from "../Die";
import { Player } from "../Player";
import { SLBoard } from "../SLBoard";

afterEach(() => jest.restoreAllMocks());

const ALMOST_ONE = 1 - Number.EPSILON;

test("a die takes its faces and its source of randomness", () => {
  expect(new Die(20, () => 0).throw()).toBe(1);
  expect(new Die(20, () => ALMOST_ONE).throw()).toBe(20);
  expect(new Die(20, () => 0.5).getFaceUp()).toBe(1);
});

test.each([0, -1, 2.5, NaN])("a die cannot have %p faces", (faces) => {
  expect(() => new Die(faces)).toThrow(`cannot have ${faces} faces`);
});

test.each([
  [0, "a"],
  [ALMOST_ONE, "z"],
])("a player whose source gives %p picks %s", (number, symbol) => {
  const player = new Player(() => number);
  player.setSymbol();
  expect(player.getSymbol()).toBe(symbol);
});

test("a spy on Math.random works on objects made before it", () => {
  const [die, player] = [new Die(), new Player()];
  jest.spyOn(Math, "random").mockReturnValue(0.5);
  player.setSymbol();
  expect([die.throw(), player.getSymbol()]).toEqual([4, "n"]);
});

test.each([
  ["clamp", 14, 5, 16],
  ["stay", 14, 5, 14],
  ["stay", 14, 2, 16],
  ["bounce", 14, 3, 15],
  ["bounce", 14, 5, 2],
  ["bounce", 14, 60, 1],
])("under %s, %i plus %i ends on %i", (overshoot, from, steps, to) => {
  expect(new SLBoard(4, [[13, 2]], [], { overshoot }).move(from, steps)).toBe(to);
});

test.each([
  [[3], '"steps" must be a whole number, but it is undefined'],
  [[3, new Die().getFaceUp], '"steps" must be a whole number, but it is a method; put () after'],
  [[3, 2.5], '"steps" must be a whole number, but it is 2.5'],
  [["3", 2], '"from" must be a whole number, but it is the text "3"'],
  [[new Player(), 2], '"from" must be a whole number, but it is an object'],
])("a move refuses %p", (args, message) => {
  expect(() => new SLBoard(6).move(...args)).toThrow(message);
  expect(() => new SLBoard(6).getLanding(...args)).toThrow(message);
});

describe("chained jumps", () => {
  const chained = (snakes, ladders) =>
    new SLBoard(4, snakes, ladders, { squares: 14, sharedSquares: "chain" });

  test("are followed to the end, and share their labels", () => {
    // prettier-ignore
    const board = chained([[9, 4]], [[1, 9], [4, 14]]);
    expect([board.move(0, 1), board.move(8, 1), board.getSnakeTail(9)]).toEqual([14, 14, 4]);
    expect(board.getWidth()).toBe(4);
    expect(board.toString()).toBe(
      "L1B\t2\t3\tS1T/L2B\n8\t7\t6\t5\nS1H/L1T\t10\t11\t12\n\t\tL2T\t13",
    );
  });

  test("may not loop, fork or leave the last square", () => {
    expect(() => chained([[9, 4]], [[4, 9]])).toThrow("9 to 4 leads into a loop");
    expect(() => chained([[9, 4]], [[9, 12]])).toThrow("a second jump from 9");
    expect(() => chained([[14, 4]], [])).toThrow("starts on the last square");
  });
});

test("a board needs only a width", () => {
  expect(new SLBoard(2).toString()).toBe("1\t2\n4\t3");
});
