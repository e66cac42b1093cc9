import { Die } from "../Die";
import { Player } from "../Player";
import { SLBoard } from "../SLBoard";
import { boardData, main, takeTurn } from "../SLGame";
import { fileOf, fixture, fixturePath, throwsOf, WALL } from "./support/helpers";

let printed, complaints;
beforeEach(() => {
  [printed, complaints] = [[], []];
  jest.spyOn(console, "log").mockImplementation((line) => printed.push(line));
  jest.spyOn(console, "error").mockImplementation((line) => complaints.push(line));
});

/** Makes Math.random give these symbols, then these faces, then ones for ever. */
function script(symbols, faces) {
  const letters = [...symbols].map((letter) => (letter.charCodeAt(0) - 97 + 0.5) / 26);
  const numbers = [...letters, ...faces.map((face) => (face - 0.5) / 6)];
  jest.spyOn(Math, "random").mockImplementation(() => numbers.shift() ?? 0);
}

describe("takeTurn", () => {
  test.each([
    ["moves by the throw", 1, 4, 5],
    ["takes a snake", 10, 4, 3],
    ["takes a ladder", 5, 3, 29],
    ["stops on the last square", 35, 5, 36],
  ])("%s and prints the player", (_, from, face, to) => {
    script("q", [face]);
    const player = new Player();
    player.setName("Aaron");
    player.setSymbol();
    player.setPosition(from);
    takeTurn(player, new Die(), new SLBoard(6, [[14, 3]], [[8, 29]]));
    expect(player.getPosition()).toBe(to);
    expect(printed).toEqual([`Aaron (q): ${to}`]);
  });
});

describe("the game", () => {
  test("reads its board with boardData", () => {
    expect(boardData(fixturePath("classroom.txt")).getSnakeTail(34)).toBe(25);
  });

  test("prints the assignment's example", () => {
    script("qa", throwsOf("classroom"));
    expect(main(fixturePath("classroom.txt"))).toBe(0);
    expect(`${printed.join("\n")}\n`).toBe(fixture("classroom.out"));
    expect(complaints).toEqual([
      "Note: the ladder 4 to 13 is left out, because square 13 is already used.",
      "Note: the ladder 29 to 33 is left out, because square 29 is already used.",
    ]);
  });

  test("picks again until the symbols differ", () => {
    script("qqqqb", [6]);
    main(fileOf("2"));
    expect(printed).toContain("Player 2 = Quinn (b): 1");
  });

  test("ends as soon as Aaron wins", () => {
    script("qa", [6, 6]);
    main(fileOf("2"));
    expect(printed.slice(-2)).toEqual(["Aaron (q): 4", "WINNER Aaron q"]);
  });

  test("uses boardConfig.txt by default", () => {
    script("qa", throwsOf("classroom"));
    expect(main()).toBe(0);
    expect(`${printed.join("\n")}\n`).toBe(fixture("classroom.out"));
  });

  test("is not won one square short of the end", () => {
    script("qa", [2, 2, 1]);
    main(fileOf("2"));
    expect(printed.slice(3)).toEqual([
      "Aaron (q): 3",
      "Quinn (a): 3",
      "Aaron (q): 4",
      "WINNER Aaron q",
    ]);
  });

  test("gives up after a million turns", () => {
    script("qa", []);
    const path = fileOf("3\n3 2");
    // Plain functions, because a jest mock would remember two million calls.
    const symbols = [0, 0.5];
    let lines = 0;
    Math.random = () => symbols.shift() ?? 0;
    console.log = () => lines++;
    expect(main(path)).toBe(1);
    expect(lines).toBe(3 + 1_000_000);
    expect(complaints).toEqual(["The game was stopped after 1000000 turns without a winner."]);
  });

  test.each([
    ["a bad file", "6\n14", "line 2: 14 has no partner"],
    ["a board that cannot be won", `6\n${WALL}`, "cannot be won: square 36 cannot be reached"],
    [
      "a board with a trap",
      "6\n20 14 21 15 22 16 23 17 24 18 25 19\n2 30",
      "could get stuck: square 36 cannot be reached from square 3",
    ],
  ])("refuses %s in one line", (_, text, message) => {
    expect(main(fileOf(text))).toBe(2);
    expect(printed).toEqual([]);
    expect(complaints).toEqual([expect.stringContaining(message)]);
  });

  test("accepts five snake heads in a row, which only a 6 can pass", () => {
    script("qa", [1, 2, 6, 1, 6, 1, 6]);
    expect(main(fileOf("6\n20 10 21 11 22 12 23 13 24 14\n2 19"))).toBe(0);
    expect(printed.at(-1)).toBe("WINNER Aaron q");
  });

  test("accepts a wall of snakes that a ladder crosses", () => {
    script("qa", [6, 1, 1, 1, 6]);
    expect(main(fileOf(`6\n${WALL}\n8 30`))).toBe(0);
    expect(printed.at(-1)).toBe("WINNER Aaron q");
  });
});
