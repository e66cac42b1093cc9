// snakes check

import { printable } from "../../internal/errors";
import type { GameOptions } from "../engine/rules";
import { evidenceOf } from "../judge/evidence";
import { checkTranscript } from "../judge/transcript";
import { gameFrom, printNotes, readInput } from "./io";

export function run(
  file: string,
  transcriptFile: string,
  options: GameOptions & { lenient?: boolean },
): number {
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
  if (verdict.legal) return legal(verdict);
  const read = evidenceOf(game, transcript.text);
  const fault = read.faults[0] ?? read.unfinished;
  if (options.lenient && !fault) return legal(read, [...read.wording.values()]);
  const message = options.lenient && read.turns > 0 ? fault!.message : verdict.message;
  console.log(`Illegal: ${printable(transcript.name)}: ${message}.`);
  if (!fault) console.log("Only the wording differs: no rule is broken, and --lenient accepts it.");
  return 1;
}

function legal(
  { turns, winner }: { turns: number; winner: string | null },
  wording: string[] = [],
): number {
  console.log(`Legal: ${turns} turns, won by ${winner ?? "nobody"}.`);
  for (const sentence of wording) console.log(`Wording: ${sentence}`);
  return 0;
}
