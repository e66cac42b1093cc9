// snakes check

import { printable } from "../../internal/errors";
import { checkTranscript } from "../referee/transcript";
import type { GameOptions } from "../game/rules";
import { gameFrom, printNotes, readInput } from "./io";

export function run(file: string, transcriptFile: string, options: GameOptions): number {
  if (file === "-" && transcriptFile === "-") {
    throw new Error("only one of FILE and TRANSCRIPT can be -, as there is one standard input");
  }
  const game = gameFrom(readInput(file), options);
  const transcript = readInput(transcriptFile);
  if (transcript.text.trim() === "") {
    throw new Error(`${transcript.name}: it is empty; it must hold a printed game`);
  }
  printNotes(game);
  const verdict = checkTranscript(game, transcript.text);
  if (!verdict.legal) {
    console.log(`Illegal: ${printable(transcript.name)}: ${verdict.message}.`);
    return 1;
  }
  console.log(`Legal: ${verdict.turns} turns, won by ${verdict.winner ?? "nobody"}.`);
  return 0;
}
