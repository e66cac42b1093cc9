// From events to evidence: what one printed game shows about each rule.

import type { Game } from "../../engine/rules";
import { eventsOf } from "../events";
import { withoutBreaksInNames } from "../lines";
import { type BoardSigns, boardSigns } from "./board";
import { firstRolls, observeMoves } from "./moves";
import { extraLine, type Fault } from "./observation";
import { follow, type Play } from "./steps";
import { observeTurns, type TurnOrder } from "./turns";
import { observeWin, winningStep } from "./win";

export interface Evidence extends Omit<TurnOrder, "observations"> {
  /** The first of each kind, in the order of their lines. */
  readonly faults: readonly Fault[];
  /** The cases that came up. */
  readonly seen: ReadonlySet<string>;
  /** An example of each way in which the wording differs. */
  readonly wording: ReadonlyMap<string, string>;
  readonly rolls: readonly (number | undefined)[];
  /** The highest roll that was printed, or 0. */
  readonly highestRoll: number;
  readonly winner: string | null;
  /** The fault to report if the output ends here, before the game is over. */
  readonly unfinished?: Fault;
  readonly board: BoardSigns;
}

export function evidenceOf(game: Game, printed: string): Evidence {
  const mended = withoutBreaksInNames(game, printed);
  const output = mended ?? printed;
  const events = eventsOf(game, output);
  const play = follow(game, events.moves);
  const { observations, ...order } = observeTurns(game, play.steps);
  const faults = new Map<string, Fault>();
  const seen = new Set<string>();
  const wording = new Map<string, string>();
  if (mended)
    wording.set("names", "Each name is followed by a line break, probably kept from the input.");
  const all = [
    ...extraLine(game.layout === "classroom" ? undefined : events.before[0]),
    ...observations,
    ...observeMoves(game, play.steps),
    ...observeWin(game, play),
  ];
  for (const one of all) {
    if ("seen" in one) seen.add(one.seen);
    else if ("topic" in one) wording.set(one.topic, wording.get(one.topic) ?? one.wording);
    else {
      const kind = `${one.fault.rule} ${one.fault.unless} ${!!one.fault.isUnconfirmed}`;
      if (one.fault.line < (faults.get(kind)?.line ?? Infinity)) faults.set(kind, one.fault);
    }
  }
  // If the program prints jumps on a later line, its last move may only look wrong because that line is
  // missing.
  const standing = [...faults.values()].filter(
    (one) => !(one.isUnconfirmed && wording.has("later")),
  );
  return {
    ...order,
    faults: standing.sort((a, b) => a.line - b.line),
    seen,
    wording,
    rolls: firstRolls(game, play.steps),
    highestRoll: events.moves.reduce((most, { roll = 0 }) => Math.max(most, roll), 0),
    winner: winningStep(game, play)?.move.name ?? null,
    unfinished: order.turns === game.rules.maxTurns ? undefined : unfinished(game, play),
    board: boardSigns(game, events, play.steps, output),
  };
}

function unfinished({ board }: Game, { steps, squares, isOver }: Play): Fault | undefined {
  if (isOver || [...squares.values()].some((square) => square > board.getLength()))
    return undefined;
  const standings = [...squares].map(([name, square]) => `${name} is on ${square}`).join(", ");
  const last = steps.at(-1)?.move;
  const line = last?.after.at(-1)?.number ?? last?.line.number ?? 0;
  const message = `the output ends at line ${line}, but the game is not over: ${standings}`;
  return { rule: "win", line: line + 1, message };
}
