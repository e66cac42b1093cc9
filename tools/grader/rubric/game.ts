import { quote } from "../../../internal/errors";
import { finishLine } from "../../formats/lines";
import { type Story, tidy } from "./story";
import {
  type Check,
  explainStop,
  type Fault,
  type Finding,
  firstFault,
  placeOf,
  type Work,
} from "./check";
import { firstBadTurn, onBoard, playAfterWin } from "./moves";

export const GAME_CHECKS: Check[] = [
  {
    says: "the game runs to its end on every test board, with no error and no input",
    needed: true,
    fault: (work) => firstFault(work.games, (_, i) => earlyEnd(work, i)),
  },
  {
    says: "its last line is WINNER, then the name and symbol of the first to finish",
    fault: (work) =>
      firstFault(work.stories, (story, i) =>
        wrongWinner(story, work.games[i]!.complaint, work.games[i]!.stop !== undefined),
      ),
  },
];

/** Things worth knowing that cost nothing. */
export function gameRemarks(work: Work): Finding[] {
  const write = [...work.games, work.die, work.player].find((outcome) => outcome.write)?.write;
  if (!write) return [];
  const message = `The program tried to write or remove ${quote(write.path)}. The marker did not let it, and this costs nothing; the game should only print.`;
  return [{ message, ...placeOf(work, write.at) }];
}

function earlyEnd(work: Work, index: number): Fault {
  const story = work.stories[index];
  const { complaint } = work.games[index]!;
  const stop = story ? story.stop : work.games[index]!.stop;
  if (!stop) return undefined;
  const finding = explainStop(work, "The game", stop);
  const parts = [finding.message];
  if (stop.cause === "exit" && complaint) parts.push(`It had reported ${quote(complaint)}.`);
  const broken = (["die", "player"] as const).find(
    (item) => work[item].stop?.cause === stop.cause && work[item].stop.detail === stop.detail,
  );
  if (broken) parts.push(`The finding under "${broken}" is the likely cause.`);
  else if (story && story.faces.length > 0) parts.push(causeInPlay(story) ?? "");
  else if (story && stop.cause === "loop" && story.script.repeats > 0)
    parts.push("In this game the two symbols came out equal at first.");
  return { ...finding, message: parts.join(" ").trim() };
}

/** What went wrong in play before the game failed: the likely first cause. */
function causeInPlay(story: Story): string | undefined {
  return firstBadTurn(story) ?? playAfterWin(story);
}

function wrongWinner(story: Story, complaint: string | undefined, exited: boolean): Fault {
  const { lines, winner, game, seen, faces } = story;
  const last = lines.at(-1);
  const expected = winner && tidy(finishLine(game, winner, 1));
  if (last !== undefined && last === expected) return undefined;
  const ending = exited ? "The game called process.exit" : "The game ended";
  if (!winner && faces.length === 0 && !/^winner/i.test(last ?? "")) {
    const hint = complaint
      ? `It reported ${quote(complaint)}.`
      : exited
        ? ""
        : "Is the function that plays it ever called?";
    return `${ending} ${last === undefined ? "having printed nothing" : "before any turn"}, with no winner. ${hint}`.trim();
  }
  const printed = last === undefined ? "nothing was printed" : `the last line is ${quote(last)}`;
  if (winner) {
    return `${winner.name} was first to the last square, so the last line should be ${quote(expected!)}, but ${printed}. ${playAfterWin(story) ?? onBoard(story)}`;
  }
  const standings = seen.standings.at(-1)!.map(({ name, position }) => `${name} is on ${position}`);
  const facts = [...standings, printed].join(", ");
  return `${ending} before anyone reached square ${game.board.getLength()}, so there is no true winner: ${facts}. ${firstBadTurn(story) ?? onBoard(story)}`;
}
