import { printable, quote } from "../../../internal/errors";
import { finishLine } from "../../engine/formats/lines";
import type { PlayerInGame } from "../run/child/protocol";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { DECLARES, type GameRecord, tidy } from "./gameRecord";
import { firstBadTurn, onBoard, playAfterWin } from "./moves";
import { placeOfLine, placeOfNumber } from "./sourceLocation";
import { explainStop } from "./stopReasons";

const KEPT_POSITIONS = ["player.mutators", "player.own"];

export const GAME_CHECKS: Checks = {
  ...checksOn((work) => work.records.filter((record) => isCourseSize(record, work)), {
    runs: {
      says: "the game runs to its end, with no error and no input",
      suspects: KEPT_POSITIONS,
      faults: earlyEnd,
    },
    winner: {
      says: "the game prints WINNER, then the name and symbol of the first to finish",
      needs: "runs",
      suspects: KEPT_POSITIONS,
      faults: wrongWinner,
    },
    last: {
      says: "the WINNER line is the last line",
      detail: "text after the WINNER line",
      needs: "winner",
      faults: textAfterWinner,
    },
  }),
  die: {
    says: "the game's die shows the same faces as a new Die does on its own",
    needs: "die.even",
    *faults(work) {
      const { dieFault, used } = work.records.find(({ seen }) => seen.dieFault)?.seen ?? {};
      if (!dieFault) return;
      const message = `In the game, getFaceUp ${dieFault}, although a new Die works on its own. Check how the game makes its die, and that Die.ts does not import SLGame.ts.`;
      yield { message, ...work.code.placeOf(used!.Die.newest) };
    },
  },
  sizes: {
    says: "the game also runs, and names the right winner, on bigger and smaller boards",
    detail: "a game that is right on the given board, and wrong only on other sizes",
    needs: "winner",
    trusts: ["player.mutators"],
    *faults(work) {
      const squares = work.assignment.board.width ** 2;
      const hint = `The game is right on ${squares} squares. If that number is in your code, use board.getLength() instead.`;
      const place =
        placeOfNumber(work, [squares]) ?? placeOfNumber(work, [squares - 1, squares + 1]);
      for (const finding of faultsOnOtherSizes(work))
        yield { ...finding, ...place, message: `${finding.message} ${hint}` };
    },
  },
  types: {
    says: "the code has no type error, which would stop npm start",
    detail: "a type error",
    onlyIf: ({ typeErrors }) => typeErrors === "detail",
    needs: "runs",
    lists: 3,
    *faults({ typeErrors }) {
      for (const { message, ...place } of typeErrors ?? [])
        yield { message: `A type error stops npm start: ${message}`, ...place };
    },
  },
};

export function isCourseSize({ script }: GameRecord, { assignment }: Work): boolean {
  return script.game.board.getWidth() === assignment.board.width;
}

export function* faultsOnOtherSizes(work: Work): Generator<Finding> {
  const isLastWrong = work.records.some(
    (record) => isCourseSize(record, work) && !textAfterWinner(record, work).next().done,
  );
  for (const record of work.records.filter((record) => !isCourseSize(record, work))) {
    yield* earlyEnd(record, work);
    yield* wrongWinner(record, work);
    if (!isLastWrong) yield* textAfterWinner(record, work);
  }
}

function* earlyEnd(record: GameRecord, work: Work): Iterable<Finding> {
  if (!record.stop) return;
  const symbolsNeverDiffer = work.observed.player?.seen?.resymbols.kinds.length === 1;
  if (record.stop.cause === "loop" && record.faces.length === 0 && symbolsNeverDiffer) {
    const message = `The game cannot start, because the players' symbols never come to differ. The cause is the finding under "player".`;
    return yield { message, ...work.code.placeOfMethod("Player", "setSymbol") };
  }
  // A game that goes on for ever is stopped at a throw, which is not where the fault is.
  const goesOn = record.seen.faces.length === record.script.mostThrows;
  const finding = explainStop(
    work,
    "The game",
    goesOn ? { ...record.stop, at: undefined } : record.stop,
  );
  const cause = causeOf(record, work);
  const firstError = record.stop.cause === "exit" && record.outcome.firstError;
  const reported = firstError ? `It had reported ${quote(firstError)}.` : undefined;
  const message = [finding.message, reported, cause?.message]
    .filter(Boolean)
    .reduce((first, next) => `${first!.replace(/(?<=[\p{L}\d])$/u, ".")} ${next}`)!;
  const isPlaced = isCourseSize(record, work) || message.includes(onBoard(record));
  yield { ...cause, ...finding, message: isPlaced ? message : `${message} ${onBoard(record)}` };
}

function* wrongWinner(record: GameRecord, work: Work): Iterable<Finding> {
  const { winner, lines, roster } = record;
  const others = roster.filter(({ name }) => name !== winner?.name);
  const namesOther = (text: string): boolean =>
    others.some(({ name }) => hasWords(text, name) && !hasWords(winner?.name ?? "", name));
  const right = lines.findLastIndex(({ text }) => declares(text, winner) && !namesOther(text));
  const isUndone = lines
    .slice(right + 1)
    .some(({ text }) => others.some((other) => declares(text, other)));
  if (right >= 0 && !isUndone) return;
  const cause = firstBadTurn(record, work) ?? playAfterWin(record, work);
  const one = namesOther(lines.at(-1)?.text ?? "") && declares(lines.at(-1)!.text, winner);
  const hint = one ? "It must name only the winner." : (cause?.message ?? onBoard(record));
  const message = winner ? `${wrongLastLine(record, winner)} ${hint}` : noWinner(record, hint);
  yield { ...placeOfLast(record, work), ...cause, message };
}

function* textAfterWinner(record: GameRecord, work: Work): Generator<Finding> {
  const { winner, lines } = record;
  if (!winner || declares(lines.at(-1)?.text ?? "", winner)) return;
  const cause = playAfterWin(record, work);
  const message = `The WINNER line is right, but nothing may follow it, and ${lastLineOf(record)}. ${cause?.message ?? onBoard(record)}`;
  yield { ...placeOfLast(record, work), ...cause, message };
}

/** Returns the start and end of the first game that went wrong, if a mark was lost in a game. */
export function failingOutput(
  work: Work,
  items: readonly { id: string; marks: number | null; max: number }[],
): string[] | undefined {
  if (!items.some(({ id, marks, max }) => /^(game|methods|turn)$/.test(id) && (marks ?? max) < max))
    return undefined;
  const isWrong = (record: GameRecord): unknown =>
    record.stop ??
    firstBadTurn(record, work) ??
    playAfterWin(record, work) ??
    [...wrongWinner(record, work)][0] ??
    record.roster[0]?.symbol === record.roster[1]?.symbol;
  const lines = (work.records.find(isWrong) ?? work.records[0]!).seen.lines.map(({ text }) =>
    text.slice(0, 200).split("\t").map(printable).join("\t"),
  );
  if (lines.length === 0) return undefined;
  return lines.length > 70 ? [...lines.slice(0, 60), "...", ...lines.slice(-5)] : lines;
}

/** Findings that lose no marks. */
export function* gameRemarks({ observed, records, code }: Work): Iterable<Finding> {
  const write = [...records.map(({ outcome }) => outcome), observed.die, observed.player].find(
    (outcome) => outcome?.write,
  )?.write;
  if (write) {
    const message = `The program tried to write or remove ${quote(write.path)}. The marker did not let it, and this costs nothing; the game should only print.`;
    yield { message, ...code.placeOf(write.at) };
  }
  const { lines, winner, game } = records[0]!;
  const last = lines.at(-1)?.text ?? "";
  if (winner && declares(last, winner) && last !== tidy(finishLine(game, winner, 1))) {
    yield {
      message: `The last line is ${quote(last)}, where the sample has ${quote(finishLine(game, winner, 1))}. This costs nothing.`,
    };
  }
}

/** Tells whether a line says that a player has won, by name and symbol, in any punctuation. */
function declares(text: string, player: PlayerInGame | undefined): boolean {
  return !!player && DECLARES.test(text) && hasWords(text, `${player.name} ${player.symbol}`);
}

function hasWords(text: string, wanted: string): boolean {
  const wordsOf = (some: string): string[] => some.split(/[^\p{L}\p{N}]+/u).filter((word) => word);
  const said = wordsOf(text);
  return wordsOf(wanted).every((word) => said.includes(word));
}

/** What else is known about a game that stopped early. */
function causeOf(record: GameRecord, work: Work): Finding | undefined {
  const { stop, faces, script } = record;
  const broken = (["die", "player"] as const).find((item) => {
    const own = work.observed[item]?.stop;
    const lacksIt =
      own?.cause === "missing" && /is not a (constructor|function)/.test(stop!.detail);
    return lacksIt || (own?.cause === stop?.cause && own?.detail === stop?.detail);
  });
  if (broken) return { message: `The finding under "${broken}" is the likely cause.` };
  if (faces.length > 0) return firstBadTurn(record, work) ?? playAfterWin(record, work);
  if (stop?.cause === "loop" && script.repeats > 0)
    return { message: "In this game the two symbols came out equal at first." };
  return undefined;
}

function placeOfLast(record: GameRecord, work: Work): Omit<Finding, "message"> {
  const last = record.lines.at(-1);
  return last ? placeOfLine(work, record, last) : {};
}

function lastLineOf({ lines }: GameRecord): string {
  return lines.length === 0
    ? "nothing was printed"
    : `the last line is ${quote(lines.at(-1)!.text)}`;
}

function wrongLastLine(record: GameRecord, winner: PlayerInGame): string {
  const expected = quote(tidy(finishLine(record.game, winner, 1)));
  return `${winner.name} was first to the last square, so the last line should be ${expected}, but ${lastLineOf(record)}.`;
}

function noWinner(record: GameRecord, cause: string): string {
  const { lines, game, seen, faces, outcome } = record;
  const ending = outcome.stop ? "The game called process.exit" : "The game ended";
  if (faces.length === 0 && !DECLARES.test(lines.at(-1)?.text ?? "")) {
    const question = outcome.stop ? "" : "Is the function that plays it ever called?";
    const hint = outcome.firstError ? `It reported ${quote(outcome.firstError)}.` : question;
    return `${ending} ${lines.length === 0 ? "having printed nothing" : "before any turn"}, with no winner. ${hint}`.trim();
  }
  const standings = seen.standings.at(-1)!.map(({ name, position }) => `${name} is on ${position}`);
  const facts = [...standings, lastLineOf(record)].join(", ");
  const hint = outcome.firstError ? `It reported ${quote(outcome.firstError)}.` : cause;
  return `${ending} before anyone reached square ${game.board.getLength()}, so there is no true winner: ${facts}. ${hint}`;
}
