// snakes play

import { isatty } from "node:tty";
import { formatEvent } from "../engine/formats/lines";
import { type GameEvent, play, type PlayOptions } from "../engine/race";
import type { Game, GameOptions } from "../engine/rules";
import { defaultInput, gameFrom, printNotes, readInput, write } from "./io";

type PlayFlags = GameOptions & PlayOptions & { interactive?: boolean };

const CHUNK = 16_384;

export async function run(file: string | undefined, options: PlayFlags): Promise<number> {
  // prompt-sync fails with no terminal, and hangs if its input is a pipe.
  if (options.interactive && !(process.stdout.isTTY && isatty(0))) {
    throw new Error("--interactive needs a terminal for both input and output; leave it out here");
  }
  const game = gameFrom(file === undefined ? defaultInput() : readInput(file), options);
  const last = options.interactive
    ? (await import("./interactive.js")).playInteractively(game, options)
    : await printGame(game, options);
  if (last?.type !== "limit") return 0;
  console.error(`The game was stopped after ${last.turns} turns; --max-turns sets this limit.`);
  return 1;
}

/** Prints a game as it is played, and returns its last event. */
async function printGame(game: Game, options: PlayOptions): Promise<GameEvent | undefined> {
  let last: GameEvent | undefined;
  let chunk = "";
  try {
    for (last of play(game, options)) {
      if (last.type === "start") printNotes(game);
      for (const line of formatEvent(game, last)) chunk += `${line}\n`;
      if (chunk.length < CHUNK) continue;
      await write(chunk);
      chunk = "";
    }
  } finally {
    await write(chunk);
  }
  return last;
}
