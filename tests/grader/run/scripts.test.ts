import { play } from "../../../tools";
import { scripts } from "../../../tools/grader/run/scripts";

test("on every test board, each player takes each kind of jump, and wins", () => {
  const seen = new Set();
  for (const { game, faces } of scripts()) {
    const [width, last] = [game.board.getWidth(), game.board.getLength()];
    for (const { type, player, from, to, rolls } of play(game, { throws: faces })) {
      if (type !== "turn") continue;
      const sum = from + rolls[0];
      const event =
        sum > last
          ? "overshoot"
          : sum === last
            ? "exact"
            : to < sum
              ? "snake"
              : to > sum
                ? "ladder"
                : "";
      seen.add(`${width} ${event}`).add(`${player.name} ${event}`);
      seen.add(`${width} ${player.name} ${to === last ? "win" : event}`);
    }
  }
  const events = ["snake", "ladder", "exact", "overshoot"];
  const wanted = [4, 6, 11].flatMap((width) =>
    ["Aaron", "Quinn"].flatMap((name) => [
      ...events.flatMap((event) => [`${width} ${event}`, `${name} ${event}`]),
      ...["snake", "ladder", "win"].map((event) => `${width} ${name} ${event}`),
    ]),
  );
  expect(wanted.filter((event) => !seen.has(event))).toEqual([]);
});
