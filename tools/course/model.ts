// The model answer, as it would be written for a course.

import { CLASSROOM_PLAYERS } from "../game/rules";
import type { Assignment } from "../grader/assignment";
import type { Submission } from "../grader/collect/submission";
import { ROLES } from "../grader/run/child/protocol";
import { ownFile } from "../home";

const OWN_MOVE = `const landing = Math.min(player.getPosition() + die.getFaceUp(), board.getLength());
  player.setPosition(board.isSnake(landing) ? board.getSnakeTail(landing) : board.getLadderTop(landing));`;

/** Puts a course's names in place of the usual two, in one of the project's own files. */
export function withNames(text: string, { players }: Assignment): string {
  const usual: readonly string[] = CLASSROOM_PLAYERS;
  return text.replace(new RegExp(usual.join("|"), "g"), (name) => players[usual.indexOf(name)]!);
}

export function modelAnswer(assignment: Assignment): Submission {
  const entries = ROLES.map((role) => {
    const text = withNames(ownFile(`${role}.ts`), assignment);
    const bytes = Buffer.from(
      assignment.ownMove ? text.replace(/player\.setPosition\(board\.move.*/, OWN_MOVE) : text,
    );
    return { path: [`${role}.ts`], size: () => bytes.length, read: async () => bytes };
  });
  return { id: "the model answer", uploads: [{ entries }] };
}
