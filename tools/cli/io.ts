// Input and output that the commands share.

import { fstatSync, readSync } from "node:fs";
import { isatty } from "node:tty";
import { findConfig } from "../../boardData";
import { naming } from "../../internal/errors";
import { readAll, readText } from "../../internal/files";
import { parseGame } from "../engine/formats/read";
import type { Game, GameOptions } from "../engine/rules";
import { HOME } from "../home";

/** The text of a file, and what to call it in a message. */
export interface Input {
  name: string;
  text: string;
}

/** Reads a file, or standard input for "-". */
export function readInput(file: string): Input {
  const name = file === "-" ? "standard input" : file;
  return { name, text: naming(name, () => (file === "-" ? readStdin() : readText(file))) };
}

/** Reads redirected input if there is any, else boardConfig.txt. */
export function defaultInput(): Input {
  const stdin = fstatSync(0);
  if (!stdin.isCharacterDevice()) {
    const input = readInput("-");
    // Other programs often pass on an empty pipe, but an empty file is the user's mistake.
    if (input.text !== "" || stdin.isFile()) return input;
  }
  return readInput(findConfig(HOME));
}

export function gameFrom({ name, text }: Input, options: GameOptions): Game {
  return naming(name, () => parseGame(text, options));
}

/** Says how the file was read and which jumps were left out. This goes to stderr, before any other output. */
export function printNotes(game: Game): void {
  const notes = [...(game.note ? [game.note] : []), ...game.board.getNotes()];
  if (notes.length > 0) process.stderr.write(`${notes.join("\n")}\n`);
}

/**
 * Writes to stdout and waits for the write to finish, so that output does not pile up in memory behind
 * a slow reader.
 */
export function write(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, (error) => error ?? resolve()));
}

/** Reads the descriptor itself: ending process.stdin would break a later prompt. */
function readStdin(): string {
  if (isatty(0)) {
    const keys = process.platform === "win32" ? "Ctrl-Z and Enter" : "Ctrl-D";
    console.error(`Type or paste the text, then press ${keys} on a new line.`);
  }
  return readAll((space) => {
    for (;;) {
      try {
        return readSync(0, space);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "EOF") return 0; // Windows reports the end of a pipe as this error.
        if (code !== "EAGAIN") throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); // No input yet.
      }
    }
  });
}
