import { printable, quote } from "../../../internal/errors";
import { finishLine } from "../../formats/lines";
import type { Standing } from "../run/child/protocol";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { firstBadTurn, onBoard, playAfterWin } from "./moves";
import { placeOfLine } from "./places";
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
      for (const finding of faultsOnOtherSizes(work))
        yield { ...finding, message: `${finding.message} ${hint}` };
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

function* earlyEnd(story: Story, work: Work): Iterable<Finding> {
  if (!story.stop) return;
  // A game that goes on for ever is stopped at a throw, which is not where the fault is.
  const goesOn = story.seen.faces.length === story.script.mostThrows;
  const finding = explainStop(
    work,
    "The game",
    goesOn ? { ...story.stop, at: undefined } : story.stop,
  );
  const message = [finding.message, ...causesOf(story, work)].join(" ");
  const isPlaced = isCourseSize(story, work) || message.includes(onBoard(story));
  yield { ...finding, message: isPlaced ? message : `${message} ${onBoard(story)}` };
}

function* wrongWinner(story: Story, work: Work): Iterable<Finding> {
  const { winner, lines, roster } = story;
  const right = lines.findLastIndex(({ text }) => declares(text, winner));
  const others = roster.filter(({ name }) => name !== winner?.name);
  const isUndone = lines
    .slice(right + 1)
    .some(({ text }) => others.some((other) => declares(text, other)));
  if (right < 0 || isUndone)
    yield {
      message: winner ? wrongLastLine(story, winner) : noWinner(story),
      ...placeOfLast(story, work),
    };
}

function* textAfterWinner(story: Story, work: Work): Generator<Finding> {
  const { winner, lines } = story;
  if (!winner || declares(lines.at(-1)?.text ?? "", winner)) return;
  const message = `The WINNER line is right, but nothing may follow it, and ${lastLineOf(story)}. ${playAfterWin(story) ?? onBoard(story)}`;
  yield { message, ...placeOfLast(story, work) };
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
    firstBadTurn(story) ??
    playAfterWin(story) ??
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
function* causesOf(story: Story, { observed }: Work): Iterable<string> {
  const { stop, outcome, faces, script } = story;
  if (stop?.cause === "exit" && outcome.complaint)
    yield `It had reported ${quote(outcome.complaint)}.`;
  const broken = (["die", "player"] as const).find((item) => {
    const own = observed[item]?.stop;
    return own?.cause === stop?.cause && own?.detail === stop?.detail;
  });
  const inPlay = faces.length > 0 && (firstBadTurn(story) ?? playAfterWin(story));
  if (broken) yield `The finding under "${broken}" is the likely cause.`;
  else if (inPlay) yield inPlay;
  else if (faces.length === 0 && stop?.cause === "loop" && script.repeats > 0)
    yield "In this game the two symbols came out equal at first.";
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
  return `${winner.name} was first to the last square, so the last line should be ${expected}, but ${lastLineOf(story)}. ${firstBadTurn(story) ?? playAfterWin(story) ?? onBoard(story)}`;
}

function noWinner(story: Story): string {
  const { lines, game, seen, faces, outcome } = story;
  const ending = outcome.stop ? "The game called process.exit" : "The game ended";
  if (faces.length === 0 && !DECLARES.test(lines.at(-1)?.text ?? "")) {
    const question = outcome.stop ? "" : "Is the function that plays it ever called?";
    const hint = outcome.complaint ? `It reported ${quote(outcome.complaint)}.` : question;
    return `${ending} ${lines.length === 0 ? "having printed nothing" : "before any turn"}, with no winner. ${hint}`.trim();
  }
  const standings = seen.standings.at(-1)!.map(({ name, position }) => `${name} is on ${position}`);
  const facts = [...standings, lastLineOf(story)].join(", ");
  const hint = outcome.complaint
    ? `It reported ${quote(outcome.complaint)}.`
    : (firstBadTurn(story) ?? onBoard(story));
  return `${ending} before anyone reached square ${game.board.getLength()}, so there is no true winner: ${facts}. ${hint}`;
}
