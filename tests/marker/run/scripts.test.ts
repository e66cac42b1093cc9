import { play } from "../../../tools";
import { readCourse } from "../../../tools/course/settings";
import { lowestStuckSquare } from "../../../tools/engine/stuck";
import { playTurn } from "../../../tools/engine/turn";
import { gameOf } from "../../../tools/marker/assignment";
import { plannedThrows } from "../../../tools/marker/run/plan";
import { scriptsFor } from "../../../tools/marker/run/scripts";
import { courseOf, WIDE_BOARD } from "../../course/courses";
import { classroomBoards, fc } from "../../support/properties";

const games = scriptsFor(readCourse())
  .filter(({ endsEarly }) => !endsEarly)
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

test("on any board and rules, each planned game is legal, and the loser would finish next", () => {
  const rules = fc.record({
    faces: fc.integer({ min: 2, max: 12 }),
    dice: fc.integer({ min: 1, max: 3 }),
    overshoot: fc.constantFrom("clamp", "stay", "bounce"),
    onMax: fc.constantFrom("none", "add", "again"),
  });
  const property = ([width, snakes, ladders], rules, seat) => {
    const game = gameOf({ board: { width, snakes, ladders }, players: ["A", "B"], rules });
    fc.pre(width > 2 && lowestStuckSquare(game) === undefined);
    const [throws] = plannedThrows(game, [[seat, 0]]);
    const turns = [...play(game, { throws })].filter(({ type }) => type === "turn");
    expect(turns.at(-1).player.seat).toBe(seat);
    const left = throws.slice(turns.flatMap(({ rolls }) => rolls).length * rules.dice);
    const roll = () => left.splice(0, rules.dice).reduce((sum, face) => sum + face);
    expect([playTurn(game, turns.at(-2)?.to ?? 1, roll).to, left]).toEqual([width * width, []]);
  };
  fc.assert(fc.property(classroomBoards, rules, fc.nat(1), property));
});

test("on a course's own board, each player wins exactly and by passing the end", () => {
  const course = readCourse(courseOf({}, { "boardConfig.txt": WIDE_BOARD }));
  const endings = scriptsFor(course)
    .slice(0, 4)
    .map(({ game, faces }) => {
      const { player, from, rolls } = [...play(game, { throws: faces })].at(-3);
      return [player.seat, Math.min(2, from + rolls[0] - 100)];
    });
  expect(endings.sort().join(" ")).toBe("0,0 0,2 1,0 1,1");
});
