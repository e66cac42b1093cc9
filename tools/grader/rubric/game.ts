import { quote } from "../../../internal/errors";
import { finishLine } from "../../formats/lines";
import type { Standing } from "../run/child/protocol";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { firstBadTurn, onBoard, playAfterWin } from "./moves";
import { explainStop } from "./stops";
import { DECLARES, type Story, tidy } from "./story";

export const GAME_CHECKS: Checks = checksOn(({ stories }) => stories, {
  runs: {
    says: "the game runs to its end on every test board, with no error and no input",
    *faults(story, work) {
      if (!story.stop) return;
      const finding = explainStop(work, "The game", story.stop);
      yield { ...finding, message: [finding.message, ...causesOf(story, work)].join(" ") };
    },
  },
  winner: {
    says: "it prints WINNER, then the name and symbol of the first to finish",
    needs: "runs",
    *faults(story) {
      const { winner, lines, roster } = story;
      const right = lines.findLastIndex(({ text }) => declares(text, winner));
      const others = roster.filter(({ name }) => name !== winner?.name);
      const isUndone = lines
        .slice(right + 1)
        .some(({ text }) => others.some((other) => declares(text, other)));
      if (right < 0 || isUndone)
        yield { message: winner ? wrongLastLine(story, winner) : noWinner(story) };
    },
  },
  last: {
    says: "the WINNER line is the last line",
    needs: "winner",
    *faults(story) {
      if (!declares(story.lines.at(-1)!.text, story.winner))
        yield { message: wrongLastLine(story, story.winner!) };
    },
  },
});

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
