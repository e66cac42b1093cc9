import { quote } from "../../../internal/errors";
import { introduction, squash, TITLE } from "../../engine/formats/lines";
import { playTurn } from "../../engine/turn";
import type { Printed } from "../run/child/protocol";
import { NUDGE_GAME, nudgeFor } from "../run/scripts";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { type GameRecord, type Shown, uncalledMethodIn } from "./gameRecord";
import { onBoard } from "./moves";
import { played, PLAYS_TURNS, PRINTED_PLAYERS, setUp } from "./played";
import { callsOf, firstCall, functionCalling, placeOfLine } from "./sourceLocation";

export const METHODS_CHECKS: Checks = {
  plays: PLAYS_TURNS,
  ...checksOn(setUp, {
    oneBoard: {
      says: "the game makes one board",
      *faults({ seen }, work) {
        const { count, newest } = seen.used.SLBoard;
        // A game that played no turn may not have used its board yet, so a count of 0 is then no fault.
        if (count > 1 || (count === 0 && played(work).length > 0))
          yield {
            message: `The game used ${count} SLBoard objects. It must make one board and keep it.`,
            ...work.code.placeOf(newest),
          };
      },
    },
    twoPlayers: {
      says: "the game makes two players",
      *faults({ seen }, { code }) {
        const { count, newest } = seen.used.Player;
        if (count !== 2)
          yield {
            message: `The game used ${count} Player objects. It must make exactly two.`,
            ...code.placeOf(newest),
          };
      },
    },
    oneDie: {
      says: ({ rules: { dice } }) =>
        dice === 1
          ? "the players share one die"
          : `the players share their dice: one Die, or up to ${dice}`,
      *faults({ seen }, { code, assignment }) {
        const { dice } = assignment.rules;
        const { count, newest } = seen.used.Die;
        if (count > dice)
          yield {
            message: `The game used ${count} Die objects. It must make one die${dice > 1 ? `, or up to ${dice}` : ""}, which the players share.`,
            ...code.placeOf(newest),
          };
      },
    },
    boardFromFile: {
      says: "the board is the one in boardConfig.txt",
      needs: "oneBoard",
      *faults(record, { code }) {
        const [used, given] = [record.game.board, record.script.game.board];
        if (`${used}` === `${given}`) return;
        const { newest } = record.seen.used.SLBoard;
        if (used.getWidth() === given.getWidth()) {
          const message = `The game's snakes and ladders are not those in boardConfig.txt. ${onBoard(record)}`;
          return yield { message, ...code.functionAt(newest) };
        }
        const message = `boardConfig.txt held a board of width ${given.getWidth()}, but the game played on one of width ${used.getWidth()}. Read the board from the file.`;
        yield { message, ...code.placeOf(newest) };
      },
    },
    boardPrinted: {
      says: "the board is printed before the first turn",
      needs: "oneBoard",
      *faults(record, work) {
        const { lines, moves, game } = record;
        const firstMove = lines.findIndex(
          ({ text, throws }) => text === moves[0]?.text && throws > 0,
        );
        const before = lines
          .slice(0, firstMove < 0 ? undefined : firstMove)
          .map(({ text }) => squash(text));
        if (before.join("\n").includes(game.board.toString().split("\n").map(squash).join("\n")))
          return;
        const dumped = record.lines.find(({ dump }) => dump?.of === "SLBoard");
        if (dumped) yield dumpFinding(work, record, dumped);
        yield* uncalledMethod(record, work);
        yield {
          message: "The board is not printed before the first turn. Print board.toString().",
          ...firstCall(work, /^slboard.tostring/),
        };
      },
    },
    boardByToString: {
      says: "the board is printed by its toString",
      needs: "boardPrinted",
      *faults({ seen }) {
        if (!seen.boardDrawn)
          yield {
            message: "The board is drawn by the game's own code. Print board.toString() instead.",
          };
      },
    },
    introduced: {
      says: "both players are introduced before the first turn, by name and in order",
      trusts: PRINTED_PLAYERS,
      faults: (record, work) =>
        wrongIntroductions(record, work, (shown, name) => shown.name === name),
    },
    start: {
      says: "both players start on square 1",
      needs: "introduced",
      trusts: [...PRINTED_PLAYERS, "player.defaults"],
      faults: (record, work) => wrongIntroductions(record, work, (shown) => shown.position === "1"),
    },
    prefix: {
      says: "the introductions begin Player 1 = and Player 2 =",
      detail: "introductions without Player 1 = and Player 2 =",
      needs: "start",
      trusts: PRINTED_PLAYERS,
      faults: (record, work) =>
        wrongIntroductions(
          record,
          work,
          (shown, _, seat) => squash(shown.prefix) === `Player${seat + 1}=`,
        ),
    },
    symbols: {
      says: "each player is given a symbol",
      trusts: [...PRINTED_PLAYERS, "player.letter"],
      *faults({ roster }, work) {
        if (roster.every(({ symbol }) => symbol)) return;
        yield {
          message: "A player has no symbol. Call setSymbol for each player before printing them.",
          ...firstCall(work, /^player.set/),
        };
      },
    },
    differ: {
      says: "a symbol is picked again if the two are equal",
      needs: "symbols",
      trusts: [...PRINTED_PLAYERS, "player.alphabet", "player.repicks"],
      faults: (record, work) =>
        record.script.repeats <= 1 ? equalSymbols(record, work, "twice") : [],
    },
    loop: {
      says: "a symbol is picked again in a loop, until the two differ",
      detail: "a symbol that is picked again once, and not in a loop",
      needs: "differ",
      faults: (record, work) =>
        equalSymbols(record, work, `${record.script.repeats + 1} times running`),
    },
    fields: {
      says: "names, symbols and positions are set only through Player's methods",
      *faults({ seen: { fieldWrite } }, { code }) {
        if (!fieldWrite) return;
        yield {
          message: `The game sets the player's field ${quote(fieldWrite.field)} directly. Use Player's methods, and make the field private.`,
          ...code.placeOf(fieldWrite.at),
        };
      },
    },
    playersByToString: {
      says: "players are printed by their toString",
      trusts: PRINTED_PLAYERS,
      *faults(record, work) {
        // Printing a player in some other way as well is only an extra line.
        const shown = [...record.introductions, ...record.moves];
        const proper = new Set(
          shown.flatMap(({ name, position, byToString }) =>
            byToString ? `${name} ${position}` : [],
          ),
        );
        const own = shown.find(({ name, position }) => !proper.has(`${name} ${position}`));
        if (own?.dump) yield dumpFinding(work, record, own);
        if (own)
          yield {
            message: `The line ${quote(own.text)} was put together by the game. Keep the data in the Player, and print player.toString().`,
            ...placeOfLine(work, record, own),
          };
      },
    },
  }),
  positions: {
    says: "a move starts from the position that the Player holds, not from a copy",
    needs: "plays",
    trusts: PRINTED_PLAYERS,
    *faults(work) {
      const { game, from, to } = nudgeFor(work.assignment);
      const { dice } = game.rules;
      const [stale, fresh] = [from, to].map((square) => playTurn(game, square, () => dice).to);
      if (stale === fresh || work.observed[NUDGE_GAME]?.seen?.afterNudge !== `${stale}`) return;
      const message = `The game keeps its own copy of the positions. The marker moved a player from ${from} to ${to} with setPosition, but their next roll of ${dice} took them to ${stale}. Start each move from player.getPosition().`;
      yield { message, ...placeOfFirstMove(work) };
    },
  },
};

function placeOfFirstMove({ records, code }: Work): Omit<Finding, "message"> {
  return code.placeOf(
    records[0]?.seen.calls.find(({ moved, throws }) => moved && throws > 0)?.frames[0],
  );
}

function* wrongIntroductions(
  record: GameRecord,
  work: Work,
  isRight: (shown: Shown, name: string, seat: number) => boolean,
): Iterable<Finding> {
  for (const [seat, name] of record.game.players.entries()) {
    const shown = record.introductions[seat];
    const example = quote(introduction(record.game, { seat, name, symbol: shown?.symbol || "q" }));
    if (!shown) yield* uncalledMethod(record, work);
    if (!shown)
      yield {
        message: `Player ${seat + 1} is not introduced before the first turn. Print a line such as ${example}.`,
        ...firstCall(work, /^player.setname/),
      };
    else if (!isRight(shown, name, seat)) {
      const printed = shown.dump
        ? `the fields of ${shown.name}, on ${shown.position}`
        : quote(shown.text);
      const isRightPlayer = shown.name === name && shown.position === "1";
      yield {
        message: isRightPlayer
          ? `The game printed ${printed}. Only the words before the name differ from ${example}.`
          : `The game printed ${printed}, but player ${seat + 1} is ${name}, on square 1: ${example}.`,
        ...placeOfLine(work, record, shown),
      };
    }
  }
}

function* equalSymbols(
  { roster: [first, second] }: GameRecord,
  work: Work,
  times: string,
): Iterable<Finding> {
  if (!first || first.symbol !== second?.symbol) return;
  const message = `Both players have the same symbol, ${quote(first.symbol)}, when the same letter came up ${times}. Keep picking until the symbols differ, before the players are printed.`;
  // In the second game the players' symbols collide once. The third call of setSymbol there is the retry that
  // should be in a loop.
  const pickedAgain = callsOf(work.records[1], /^player.setsymbol/)[2]?.frames[0];
  const place = pickedAgain
    ? work.code.placeOf(pickedAgain)
    : functionCalling(work, /^player.setsymbol/);
  yield { message, ...place };
}

function* uncalledMethod(record: GameRecord, work: Work): Iterable<Finding> {
  const line = uncalledMethodIn(record);
  if (!line) return;
  const message =
    "The game prints a method itself, and not the text that it returns. Put () after toString to call it.";
  yield { message, ...placeOfLine(work, record, line) };
}

function dumpFinding(work: Work, record: GameRecord, line: Printed): Finding {
  const name = line.dump?.of === "SLBoard" ? "board" : line.dump!.of.toLowerCase();
  const message = `console.log(${name}) prints the object's fields, and does not call its toString. Write console.log(${name}.toString()).`;
  return { message, ...placeOfLine(work, record, line) };
}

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
export function* outputRemarks(work: Work, failed: readonly string[]): Iterable<Finding> {
  const [record] = played(work);
  if (!record || record.stop) return;
  const missing = TITLE.find((title) => !record.lines.some(({ text }) => text.includes(title)));
  if (missing) yield { message: `The line ${quote(missing)} is not printed. This costs nothing.` };
  // A line that looks extra may be the very one that failed a check.
  if (failed.some((id) => /^(player|game|methods|turn)\./.test(id))) return;
  const extra = [...record.extras, ...record.moves.filter(({ prefix }) => prefix)].find(
    (line) => !line.dump && line.text !== record.lines.at(-1)?.text,
  );
  if (extra)
    yield {
      message: `The game prints ${quote(extra.text)}, which the sample output does not have. This costs nothing.`,
      ...placeOfLine(work, record, extra),
    };
}
