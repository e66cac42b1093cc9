import fc from "fast-check";
import { requireNoTrap } from "../../../boardData";
import { play } from "../../../tools";
import { readCourse } from "../../../tools/course/settings";
import { throwsEnding } from "../../../tools/grader/run/endings";
import { classroomGame, scriptsFor } from "../../../tools/grader/run/scripts";
import { classroomBoards } from "../../helpers";

const games = scriptsFor(readCourse())
  .filter(({ nudge }) => !nudge)
  .map(({ game, faces }) => ({
    width: game.board.getWidth(),
    last: game.board.getLength(),
    faces,
    turns: [...play(game, { throws: faces })].filter(({ type }) => type === "turn"),
  }));

test("on every test board, each player takes each kind of jump, stops one short, and wins", () => {
  const seen = games.flatMap(({ width, last, turns }) =>
    turns.map(({ player, from, to, rolls: [face] }) => {
      const jump = to < from + face ? "snake" : to > from + face ? "ladder" : "step";
      return `${width} ${player.name} ${to === last ? "win" : to === last - 1 ? "short" : jump}`;
    }),
  );
  const wanted = [4, 6, 11].flatMap((width) =>
    ["Aaron", "Quinn"].flatMap((name) =>
      ["snake", "ladder", "short", "win"].map((event) => `${width} ${name} ${event}`),
    ),
  );
  expect(wanted.filter((event) => !seen.includes(event))).toEqual([]);
});

test("each player wins in each way, and the loser would then finish in the other", () => {
  const endings = games.map(({ last, faces, turns }) => {
    const way = (sum) => ["exactly", "by one", "by several"][Math.min(2, sum - last)];
    const [loser, winner] = turns.slice(-2);
    expect(faces).toHaveLength(turns.length + 1);
    const [won, next] = [way(winner.from + winner.rolls[0]), way(loser.to + faces.at(-1))];
    expect(next).toMatch(won === "exactly" ? /^by/ : /^exactly/);
    return `${winner.player.name} ${won}`;
  });
  expect(new Set(endings).size).toBe(6);
});

test("on any course's board, each game is won by the seat and in the way that it should be", () => {
  const wins = new Set();
  fc.assert(
    fc.property(
      classroomBoards,
      fc.nat(1),
      fc.boolean(),
      ([width, snakes, ladders], seat, exactly) => {
        const game = classroomGame({ width, snakes, ladders }, ["A", "B"]);
        fc.pre(!throwsError(() => requireNoTrap(game.board, "")));
        const throws = throwsEnding(game.board, seat, exactly);
        const turns = [...play(game, { throws })].filter(({ type }) => type === "turn");
        const { player, from, rolls } = turns.at(-1);
        expect([player.seat, turns.length]).toEqual([seat, throws.length - 1]);
        expect(rolls[0]).toBe(exactly ? width * width - from : 6);
        expect(game.board.move(turns.at(-2)?.to ?? 1, throws.at(-1))).toBe(width * width);
        wins.add(from + rolls[0] > width * width);
      },
    ),
  );
  expect(wins.size).toBe(2);
});

function throwsError(work) {
  try {
    return work() && false;
  } catch {
    return true;
  }
}
