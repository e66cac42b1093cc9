import { printable, quote } from "../../../internal/errors";
import { finishLine } from "../../formats/lines";
import type { Standing } from "../run/child/protocol";
import { type Checks, checksOn, type Fault, type Finding, type Work } from "./check";
import { firstBadTurn, onBoard, playAfterWin } from "./moves";
import { placeOfLine, placeOfNumber } from "./places";
import { explainStop } from "./stops";
import { DECLARES, type Story, tidy } from "./story";

const KEPT_POSITIONS = ["player.mutators", "player.own"];

export const GAME_CHECKS: Checks = {
  ...checksOn((work) => work.stories.filter((story) => isCourseSize(story, work)), {
    runs: {
      says: "the game runs to its end, with no error and no input",
      suspects: KEPT_POSITIONS,
      faults: earlyEnd,
    },
    winner: {
      says: "it prints WINNER, then the name and symbol of the first to finish",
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
  sizes: {
    says: "it also runs, and names the right winner, on bigger and smaller boards",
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

export function isCourseSize({ script }: Story, { assignment }: Work): boolean {
  return script.game.board.getWidth() === assignment.board.width;
}

export function* faultsOnOtherSizes(work: Work): Generator<Finding> {
  const isLastWrong = work.stories.some(
    (story) => isCourseSize(story, work) && !textAfterWinner(story, work).next().done,
  );
  for (const story of work.stories.filter((story) => !isCourseSize(story, work))) {
    yield* earlyEnd(story, work);
    yield* wrongWinner(story, work);
    if (!isLastWrong) yield* textAfterWinner(story, work);
  }
}

function* earlyEnd(story: Story, work: Work): Iterable<Fault> {
  if (!story.stop) return;
  const symbolsNeverDiffer = work.observed.player?.seen?.resymbols.kinds.length === 1;
  if (story.stop.cause === "loop" && story.faces.length === 0 && symbolsNeverDiffer) {
    const message = `The game cannot start, because the players' symbols never come to differ. The cause is the finding under "player".`;
    return yield { message, ...work.code.placeOfMethod("Player", "setSymbol"), follows: true };
  }
  // A game that goes on for ever is stopped at a throw, which is not where the fault is.
  const goesOn = story.seen.faces.length === story.script.mostThrows;
  const finding = explainStop(
    work,
    "The game",
    goesOn ? { ...story.stop, at: undefined } : story.stop,
  );
  const cause = causeOf(story, work);
  const complaint = story.stop.cause === "exit" && story.outcome.complaint;
  const reported = complaint ? `It had reported ${quote(complaint)}.` : undefined;
  const message = [finding.message, reported, cause?.message].filter(Boolean).join(" ");
  const isPlaced = isCourseSize(story, work) || message.includes(onBoard(story));
  yield { ...cause, ...finding, message: isPlaced ? message : `${message} ${onBoard(story)}` };
}

function* wrongWinner(story: Story, work: Work): Iterable<Finding> {
  const { winner, lines, roster } = story;
  const right = lines.findLastIndex(({ text }) => declares(text, winner));
  const others = roster.filter(({ name }) => name !== winner?.name);
  const isUndone = lines
    .slice(right + 1)
    .some(({ text }) => others.some((other) => declares(text, other)));
  if (right >= 0 && !isUndone) return;
  const cause = firstBadTurn(story, work) ?? playAfterWin(story, work);
  const hint = cause?.message ?? onBoard(story);
  const message = winner ? `${wrongLastLine(story, winner)} ${hint}` : noWinner(story, hint);
  yield { ...placeOfLast(story, work), ...cause, message };
}

function* textAfterWinner(story: Story, work: Work): Generator<Finding> {
  const { winner, lines } = story;
  if (!winner || declares(lines.at(-1)?.text ?? "", winner)) return;
  const cause = playAfterWin(story, work);
  const message = `The WINNER line is right, but nothing may follow it, and ${lastLineOf(story)}. ${cause?.message ?? onBoard(story)}`;
  yield { ...placeOfLast(story, work), ...cause, message };
}

/** Returns the start and end of the first game that went wrong, if a mark was lost in a game. */
export function failingOutput(
  work: Work,
  items: readonly { id: string; marks: number | null; max: number }[],
): string[] | undefined {
  if (!items.some(({ id, marks, max }) => /^(game|methods|turn)$/.test(id) && (marks ?? max) < max))
    return undefined;
  const isWrong = (story: Story): unknown =>
    story.stop ??
    firstBadTurn(story, work) ??
    playAfterWin(story, work) ??
    [...wrongWinner(story, work)][0] ??
    story.roster[0]?.symbol === story.roster[1]?.symbol;
  const lines = (work.stories.find(isWrong) ?? work.stories[0]!).seen.lines.map(({ text }) =>
    text.slice(0, 200).split("\t").map(printable).join("\t"),
  );
  return lines.length > 70
    ? [...lines.slice(0, 60), "...", ...lines.slice(-5)]
    : lines.length > 0
      ? lines
      : undefined;
}

/** Things worth knowing that cost nothing. */
export function* gameRemarks({ observed, stories, code }: Work): Iterable<Finding> {
  const write = [...stories.map(({ outcome }) => outcome), observed.die, observed.player].find(
    (outcome) => outcome?.write,
  )?.write;
  if (write) {
    const message = `The program tried to write or remove ${quote(write.path)}. The marker did not let it, and this costs nothing; the game should only print.`;
    yield { message, ...code.placeOf(write.at) };
  }
  const { lines, winner, game } = stories[0]!;
  const last = lines.at(-1)?.text ?? "";
  if (winner && declares(last, winner) && last !== tidy(finishLine(game, winner, 1))) {
    yield {
      message: `The last line is ${quote(last)}, where the sample has ${quote(finishLine(game, winner, 1))}. This costs nothing.`,
    };
  }
}

/** Tells whether a line says that a player has won, by name and symbol, in any punctuation. */
function declares(text: string, player: Standing | undefined): boolean {
  const words = (some: string): string[] => some.split(/[^\p{L}\p{N}]+/u).filter((word) => word);
  const said = words(text);
  return (
    !!player &&
    DECLARES.test(text) &&
    words(`${player.name} ${player.symbol}`).every((word) => said.includes(word))
  );
}

/** What else is known about a game that stopped early. */
function causeOf(story: Story, work: Work): Fault | undefined {
  const { stop, faces, script } = story;
  const broken = (["die", "player"] as const).find((item) => {
    const own = work.observed[item]?.stop;
    const lacksIt =
      own?.cause === "missing" && /is not a (constructor|function)/.test(stop!.detail);
    return lacksIt || (own?.cause === stop?.cause && own?.detail === stop?.detail);
  });
  if (broken)
    return { message: `The finding under "${broken}" is the likely cause.`, follows: true };
  if (faces.length > 0) return firstBadTurn(story, work) ?? playAfterWin(story, work);
  if (stop?.cause === "loop" && script.repeats > 0)
    return { message: "In this game the two symbols came out equal at first." };
  return undefined;
}

function placeOfLast(story: Story, work: Work): Omit<Finding, "message"> {
  const last = story.lines.at(-1);
  return last ? placeOfLine(work, story, last) : {};
}

function lastLineOf({ lines }: Story): string {
  return lines.length === 0
    ? "nothing was printed"
    : `the last line is ${quote(lines.at(-1)!.text)}`;
}

function wrongLastLine(story: Story, winner: Standing): string {
  const expected = quote(tidy(finishLine(story.game, winner, 1)));
  return `${winner.name} was first to the last square, so the last line should be ${expected}, but ${lastLineOf(story)}.`;
}

function noWinner(story: Story, cause: string): string {
  const { lines, game, seen, faces, outcome } = story;
  const ending = outcome.stop ? "The game called process.exit" : "The game ended";
  if (faces.length === 0 && !DECLARES.test(lines.at(-1)?.text ?? "")) {
    const question = outcome.stop ? "" : "Is the function that plays it ever called?";
    const hint = outcome.complaint ? `It reported ${quote(outcome.complaint)}.` : question;
    return `${ending} ${lines.length === 0 ? "having printed nothing" : "before any turn"}, with no winner. ${hint}`.trim();
  }
  const standings = seen.standings.at(-1)!.map(({ name, position }) => `${name} is on ${position}`);
  const facts = [...standings, lastLineOf(story)].join(", ");
  const hint = outcome.complaint ? `It reported ${quote(outcome.complaint)}.` : cause;
  return `${ending} before anyone reached square ${game.board.getLength()}, so there is no true winner: ${facts}. ${hint}`;
}
