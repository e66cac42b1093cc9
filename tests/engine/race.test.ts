import { parseGame, play, readGame } from "../../tools";
import { countedFile, printed } from "../support/games";
import { fixture, fixturePath, throwsOf } from "../support/helpers";

const lines = (text, options, throws) => printed(parseGame(text, options), { throws, seed: 1 });
const hideSymbols = (text) => text.replace(/\([a-z]\)| [a-z]$/gm, "");
const SOLO = { players: ["Ann"], maxTurns: 1 };

test.each(["basic", "classroom", "extended-no-jumps"])("%s prints its worked example", (name) => {
  const output = `${lines(fixture(`${name}.txt`), {}, throwsOf(name)).join("\n")}\n`;
  expect(hideSymbols(output)).toBe(hideSymbols(fixture(`${name}.out`)));
});

test("the extended example's jumps work", () => {
  const output = lines(fixture("extended.txt"), { maxTurns: 15 }, throwsOf("extended-no-jumps"));
  expect(output.at(-1)).toBe("Ann rolled a 1 and moved from 39 to 60");
  expect(printed(parseGame(fixture("extended.txt")), { seed: 1 }).at(-1)).toBe("Game Over");
});

describe("the highest roll", () => {
  const text = countedFile(20, [], ["6 9"]);
  const moved = (roll, from, to) => `Ann rolled a ${roll} and moved from ${from} to ${to}`;
  const cancelled = "Ann rolled 6 three times and is back on 0";

  test.each([
    ["none", [6], [moved(6, 0, 9)]],
    ["add", [6, 2], [moved(8, 0, 8)]],
    ["add", [6, 6, 6], [cancelled]],
    ["again", [6, 2], [moved(6, 0, 9), moved(2, 9, 11)]],
    ["again", [6, 6, 6], [moved(6, 0, 9), moved(6, 9, 15), cancelled]],
  ])("under %s, with %j", (onMax, throws, expected) => {
    expect(lines(text, { ...SOLO, onMax }, throws)).toEqual(expected);
  });

  test("ends the turn on the last square", () => {
    expect(lines(countedFile(6), { onMax: "again" }, [6])).toEqual([
      moved(6, 0, 6),
      "Ann wins the game",
    ]);
  });

  test("is of all the dice together", () => {
    const options = { ...SOLO, onMax: "add", dice: 2 };
    expect(lines(text, options, [6, 1])).toEqual([moved(7, 0, 7)]);
    expect(lines(text, options, [6, 6, 1, 2])).toEqual([moved(15, 0, 15)]);
  });
});

test("only an overshoot says that the player can't move, not a snake back to the same square", () => {
  const output = lines(countedFile(5, ["4 2"], [], "extended"), { players: ["Ann"] }, [2, 2, 5, 3]);
  expect(output.slice(1, 3)).toEqual([
    "Ann rolled a 2 and moved from 2 to 2",
    "Ann rolled a 5 and but can't move from 2",
  ]);
});

describe("the end", () => {
  const three = { players: ["Ann", "Bob", "Cy"], until: "last" };
  const results = (output) => output.filter((line) => !line.includes("rolled"));

  test("under last, comes when one player is left", () => {
    expect(results(lines(countedFile(4), three, [1, 4, 1, 3]))).toEqual([
      "Bob wins the game",
      "Ann finishes in place 2",
    ]);
    expect(hideSymbols(lines("2", three, [3, 3]).slice(-4).join("\n"))).toBe(
      "Ann : 4\nWINNER Ann\nBob : 4\nPLACE 2 Bob",
    );
  });

  test("waits for a lone player who can still win", () => {
    expect(results(lines(countedFile(5), { dice: 2, until: "last" }, [2, 2, 1, 1, 1, 2]))).toEqual([
      "Ann is stuck on 4 and cannot finish",
      "Bob wins the game",
    ]);
  });

  test("comes when everyone is stuck", () => {
    expect(results(lines(countedFile(5, [], [], "extended"), { dice: 2 }, [2, 2, 3, 1]))).toEqual([
      "Ann is stuck on 4 and cannot finish",
      "Bob is stuck on 4 and cannot finish",
      "Nobody can finish",
      "Game Over",
    ]);
  });

  test("beats the turn limit on the same turn", () => {
    const game = parseGame(countedFile(4), { maxTurns: 2 });
    expect([...play(game, { throws: [1, 4] })].at(-1).type).toBe("end");
    expect([...play(game, { throws: [1, 1] })].at(-1)).toEqual({ type: "limit", turns: 2 });
  });
});

test("with two dice on the Milton Bradley board, 1,000 seeds all end, and 99 is reported", () => {
  const game = readGame(fixturePath("milton-bradley.txt"), { dice: 2 });
  const stuckOn = new Set();
  for (let seed = 0; seed < 1000; seed++) {
    const events = [...play(game, { seed })];
    const stuck = events.filter((event) => event.type === "stuck");
    expect(events.at(-1).type).toBe("end");
    expect(stuck.length).toBe(events.filter((event) => event.to === 99).length);
    for (const { square } of stuck) stuckOn.add(square);
  }
  expect([...stuckOn]).toEqual([99]);
});

test("26 classroom players get all 26 symbols, and a 27th is refused", () => {
  const names = (length) => Array.from({ length }, (_, i) => `P${i}`);
  const [start] = play(parseGame("6", { players: names(26) }));
  expect(new Set(start.players.map((player) => player.symbol)).size).toBe(26);
  expect(() => parseGame("6", { players: names(27) })).toThrow("players is 27; it must be");
});

test("neighbouring seeds give unrelated first throws", () => {
  const game = parseGame(countedFile(100));
  const firsts = Array.from({ length: 2000 }, (_, seed) => {
    const [, turn] = play(game, { seed });
    return turn.to;
  });
  expect(new Set(firsts.slice(1).map((face, i) => 10 * firsts[i] + face)).size).toBe(36);
});

test("a seed's game never changes, since people keep seeds", () => {
  expect(printed(parseGame("3"), { seed: 7 }).slice(7)).toMatchInlineSnapshot(`
   [
     "Player 1 = Aaron (r): 1",
     "Player 2 = Quinn (t): 1",
     "Aaron (r): 7",
     "Quinn (t): 3",
     "Aaron (r): 9",
     "WINNER Aaron r",
   ]
  `);
});
