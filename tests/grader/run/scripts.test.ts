import { play } from "../../../tools";
import { SCRIPTS } from "../../../tools/grader/run/scripts";

const games = SCRIPTS.map(({ game, faces }) => ({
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
