import { quote } from "../../../internal/errors";
import { introduction, squash, TITLE } from "../../formats/lines";
import type { Story } from "./story";
import { type Check, type Fault, type Finding, firstFault, placeOf, type Work } from "./check";
import { onBoard } from "./moves";

/** The games that got as far as a turn. Behind the gate, that is all of them. */
export function played({ stories }: Work): Story[] {
  return stories.filter(({ faces, moves }) => faces.length + moves.length > 0);
}

export const PLAYS_TURNS: Check = {
  says: "the game plays turns that can be inspected",
  needed: true,
  fault: (work) =>
    played(work).length === 0 &&
    'The game played no turn, so this could not be inspected. See the finding under "game".',
};

/** Makes a check of every game; a plain sentence is placed at the first call that `near` picks. */
export function inEveryGame(
  says: string,
  near: RegExp,
  fault: (story: Story, work: Work) => Fault,
): Check {
  return {
    says,
    fault: (work) => {
      const found = firstFault(played(work), (story) => fault(story, work));
      return typeof found === "string" ? { message: found, ...firstCall(work, near) } : found;
    },
  };
}

/** Returns where the game first calls a method, named in lower case as in "player.setname". */
function firstCall(work: Work, name: RegExp): Omit<Finding, "message"> {
  const calls = work.stories[0]?.seen.calls ?? [];
  const call = calls.find(
    ({ on, method, frames }) => frames[0] && name.test(`${on.toLowerCase()}.${method}`),
  );
  return call ? placeOf(work, call.frames[0]) : { file: work.sources.roles.SLGame, line: 1 };
}

export const METHODS_CHECKS: Check[] = [
  PLAYS_TURNS,
  inEveryGame(
    "one board, one die and two players hold the game's data",
    /^die/,
    ({ seen: { used } }) => {
      if (used.SLBoard !== 1)
        return `The game used ${used.SLBoard} SLBoard objects. It must make one board and keep it.`;
      if (used.Player !== 2)
        return `The game used ${used.Player} Player objects. It must make exactly two.`;
      return (
        used.Die > 1 &&
        `The game used ${used.Die} Die objects. It must make one die, which the players share.`
      );
    },
  ),
  inEveryGame("the board is the one in boardConfig.txt", /^slboard/, (story) => {
    const [used, given] = [story.game.board, story.script.game.board];
    if (used.getWidth() !== given.getWidth()) {
      return `boardConfig.txt held a board of width ${given.getWidth()}, but the game played on one of width ${used.getWidth()}. Read the board from the file.`;
    }
    return (
      `${used}` !== `${given}` &&
      `The game's snakes and ladders are not those in boardConfig.txt. ${onBoard(story)}`
    );
  }),
  inEveryGame(
    "the board is printed by its toString, before the first turn",
    /^slboard.tostring/,
    ({ game, lines, moves, seen }) => {
      const before = lines.slice(0, moves[0] ? lines.indexOf(moves[0].text, 1) : undefined);
      const rows = game.board.toString().split("\n").map(squash).join("\n");
      if (!before.map(squash).join("\n").includes(rows))
        return "The board is not printed before the first turn. Print board.toString().";
      return (
        !seen.boardDrawn &&
        "The board is drawn by the game's own code. Print board.toString() instead."
      );
    },
  ),
  inEveryGame(
    "Aaron and Quinn are introduced, in that order, on square 1",
    /^player.setname/,
    ({ introductions, game }) =>
      firstFault(game.players, (name, seat) => {
        const shown = introductions[seat];
        const example = quote(introduction(game, { seat, name, symbol: shown?.symbol || "q" }));
        if (!shown)
          return `Player ${seat + 1} is not introduced before the first turn. Print a line such as ${example}.`;
        const isRight =
          shown.name === name &&
          shown.position === "1" &&
          squash(shown.prefix) === `Player${seat + 1}=`;
        return (
          !isRight &&
          `The game printed ${quote(shown.text)}, but player ${seat + 1} is ${name}, on square 1: ${example}.`
        );
      }),
  ),
  inEveryGame(
    "their symbols are random letters that differ",
    /^player.setsymbol/,
    ({ roster: [first, second], script }) => {
      if (!first || !second) return false;
      if (!first.symbol || !second.symbol)
        return "A player has no symbol. Call setSymbol for each player before printing them.";
      const luck =
        script.repeats > 1
          ? `the same letter came up ${script.repeats + 1} times running`
          : "the same letter came up twice";
      return (
        first.symbol === second.symbol &&
        `Both players have the same symbol, ${quote(first.symbol)}, when ${luck}. Pick again in a loop until the symbols differ.`
      );
    },
  ),
  inEveryGame(
    "names, symbols and positions are set only through Player's methods",
    /^player/,
    ({ seen: { fieldWrite } }, work) =>
      fieldWrite && {
        message: `The game sets the player's field ${quote(fieldWrite.field)} directly. Use Player's methods, and make the field private.`,
        ...placeOf(work, fieldWrite.at),
      },
  ),
  inEveryGame(
    "players are printed by their toString",
    /^player.get/,
    ({ introductions, moves }) => {
      const own = [...introductions, ...moves].find((line) => !line.byToString);
      return (
        own &&
        `The line ${quote(own.text)} was put together by the game. Keep the data in the Player, and print player.toString().`
      );
    },
  ),
];

export function methodsEvidence(work: Work): Finding[] {
  return [
    { message: "The board is printed by its toString.", ...firstCall(work, /^slboard.tostring/) },
    {
      message: "Names, symbols and positions are set by Player's methods.",
      ...firstCall(work, /^player.set/),
    },
    { message: "Players are printed by their toString.", ...firstCall(work, /^player.tostring/) },
  ];
}

/** Departures from the sample output that the rubric does not charge for. */
export function outputRemarks(work: Work): Finding[] {
  const [story] = played(work);
  if (!story || story.stop) return [];
  const extra = story.extras[0] ?? story.moves.find((move) => move.prefix)?.text;
  const missing = TITLE.find((line) => !story.lines.includes(line));
  return [
    ...(missing ? [`The line ${quote(missing)} is not printed.`] : []),
    ...(extra ? [`The game prints ${quote(extra)}, which the sample output does not have.`] : []),
  ].map((remark) => ({
    message: `${remark} This costs nothing.`,
    file: work.sources.roles.SLGame,
  }));
}
