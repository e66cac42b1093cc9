// The model answer, as it would be written for a course: the root files, with its names and rules.

import { CLASSROOM_PLAYERS } from "../engine/rules";
import { highestRoll } from "../engine/turn";
import { ownFile } from "../home";
import {
  type Assignment,
  type CourseRules,
  hasUsualRules,
  USUAL_RULES,
} from "../marker/assignment";
import type { PublishedCode } from "../marker/copies";
import type { Job } from "../marker/mark";
import { ROLES } from "../marker/run/child/protocol";
import { template } from "./template";

const THREE_FILES = Object.fromEntries(ROLES.map((role) => [role, `${role}.ts`]));
const TAKE_TURN = /\/\*\* Plays one turn[^]*?\n}\n/;

/** Puts a course's names in place of the usual two, in one of the project's own files. */
export function withNames(text: string, { players }: Pick<Assignment, "players">): string {
  const usual: readonly string[] = CLASSROOM_PLAYERS;
  return text.replace(new RegExp(usual.join("|"), "g"), (name) => players[usual.indexOf(name)]!);
}

/** Returns the three files, by name. */
export function answerFiles(assignment: Assignment): Map<string, string> {
  const die = ownFile("Die.ts").replace("number = 6", `number = ${assignment.rules.faces}`);
  return new Map([
    ["Die.ts", die],
    ["Player.ts", withNames(ownFile("Player.ts"), assignment)],
    ["SLGame.ts", withNames(gameFile(assignment), assignment)],
  ]);
}

export function modelAnswer(assignment: Assignment): Job {
  const sources = { files: answerFiles(assignment), roles: THREE_FILES, others: [] };
  return { id: "the model answer", read: () => ({ sources, isMarkable: true, notes: [] }) };
}

/** The code that a student may have seen: the starter, this project's answer, and the course's own if that differs. */
export function publishedCodeFor(assignment: Assignment): PublishedCode[] {
  const roles = THREE_FILES;
  const usual = answerFiles({ ...assignment, rules: USUAL_RULES, ownMove: false });
  const skeletons = ROLES.map((role) => [`${role}.ts`, template(`${role}.ts.txt`)] as const);
  const answers = [
    { name: "the starter", files: new Map(skeletons), roles, isStarter: true },
    { name: "the public model answer", files: usual, roles },
  ];
  if (hasUsualRules(assignment) && !assignment.ownMove) return answers;
  return [
    ...answers,
    { name: "this course's model answer", files: answerFiles(assignment), roles },
  ];
}

function gameFile({ rules, ownMove }: Assignment): string {
  const usual = ownFile("SLGame.ts").replaceAll("\r\n", "\n");
  if (hasUsualRules({ rules }) && !ownMove) return usual;
  const hasOwnMove = ownMove || rules.overshoot !== "clamp";
  const functions = [
    rollFunction(rules),
    ...(hasOwnMove ? [moveFunction(rules)] : []),
    turnFunction(rules, (steps) =>
      hasOwnMove
        ? `endOfMove(player.getPosition(), ${steps}, board)`
        : `board.move(player.getPosition(), ${steps})`,
    ),
  ];
  // requireNoTrap knows only the usual rules. A course's board is checked under its own.
  return usual
    .replace(", requireNoTrap }", " }")
    .replace("    requireNoTrap(board, file);\n", "")
    .replace("const MAX_TURNS", `${constantsOf(rules)}$&`)
    .replace(TAKE_TURN, functions.join("\n"));
}

function constantsOf(rules: CourseRules): string {
  const dice = `const DICE: number = ${rules.dice}; // How many throws make one roll.\n`;
  const highest = `const HIGHEST_ROLL: number = ${highestRoll(rules)};\n`;
  return (rules.dice > 1 ? dice : "") + (rules.onMax !== "none" ? highest : "");
}

function rollFunction({ dice }: CourseRules): string {
  if (dice === 1) {
    return `/** Throws the die, and returns the face that lands up. */
function roll(die: Die): number {
  die.throw();
  return die.getFaceUp();
}
`;
  }
  return `/** Throws the die once for each of the dice, and returns the sum of the faces. */
function roll(die: Die): number {
  let sum = 0;
  for (let i = 0; i < DICE; i++) {
    die.throw();
    sum += die.getFaceUp();
  }
  return sum;
}
`;
}

const OVERSHOOT: Record<CourseRules["overshoot"], string> = {
  clamp: "landing = last; // Stop on the last square.",
  stay: "return from; // A move past the last square is not made.",
  bounce: "landing = Math.max(1, last - (landing - last)); // Bounce back.",
};

function moveFunction({ overshoot }: CourseRules): string {
  return `/** Returns the square that a move ends on, after any overshoot, snake or ladder. */
function endOfMove(from: number, steps: number, board: SLBoard): number {
  const last = board.getLength();
  ${overshoot === "stay" ? "const" : "let"} landing = from + steps;
  if (landing > last) ${OVERSHOOT[overshoot]}
  if (board.isSnake(landing)) return board.getSnakeTail(landing);
  if (board.isLadder(landing)) return board.getLadderTop(landing);
  return landing;
}
`;
}

/** `move` gives the code for the square that the player reaches with some steps. */
function turnFunction({ onMax }: CourseRules, move: (steps: string) => string): string {
  const bodies = {
    none: `  player.setPosition(${move("roll(die)")});`,
    add: `  let steps = 0;
  // After three highest rolls the loop ends with no move, which cancels the turn.
  for (let rolls = 1; rolls <= 3; rolls++) {
    const rolled = roll(die);
    steps += rolled;
    if (rolled < HIGHEST_ROLL) {
      player.setPosition(${move("steps")});
      break;
    }
  }`,
    again: `  const start = player.getPosition();
  for (let rolls = 1; rolls <= 3; rolls++) {
    const rolled = roll(die);
    const isCancelled = rolls === 3 && rolled === HIGHEST_ROLL;
    if (isCancelled) player.setPosition(start);
    else player.setPosition(${move("rolled")});
    if (rolled < HIGHEST_ROLL || player.getPosition() === board.getLength()) break;
  }`,
  };
  return `/** Plays one turn: rolls, moves the player and prints where they are. */
export function takeTurn(player: Player, die: Die, board: SLBoard): void {
${bodies[onMax]}
  console.log(player.toString());
}
`;
}
