// snakes play --interactive

import { stripVTControlCharacters } from "node:util";
import promptSync from "prompt-sync";
import { type GameEvent, play, type PlayOptions } from "../engine/race";
import { checkedName, type Game } from "../engine/rules";
import { printNotes } from "./io";
import { Screen } from "./screen";

const prompt = promptSync({ sigint: false, eot: true });

/** Plays a game at the keyboard. Returns its last event, or undefined if the players leave. */
export function playInteractively(game: Game, options: PlayOptions): GameEvent | undefined {
  play(game, options).next(); // Refuses bad options before anyone has typed a name.
  printNotes(game);
  const players = askNames(game.players);
  const last = players && takeTurns({ ...game, players }, options);
  if (!last) console.log("Goodbye.");
  return last;
}

function askNames(defaults: readonly string[]): string[] | undefined {
  console.log("Type each player's name, or press Enter to keep it. q leaves.");
  const names: string[] = [];
  while (names.length < defaults.length) {
    const fallback = defaults[names.length]!;
    const answer = ask(`Player ${names.length + 1} [${short(fallback)}]: `);
    if (answer === undefined) return undefined;
    try {
      // prompt-sync reads three bytes at a time, which can cut a pasted letter in two.
      if (answer.includes("\ufffd"))
        throw new Error("a letter was lost; type it, or use --players");
      names.push(checkedName(answer || fallback, names));
    } catch (error) {
      console.log(`Try again: ${(error as Error).message}.`);
    }
  }
  return names;
}

function takeTurns(game: Game, options: PlayOptions): GameEvent | undefined {
  const coloured = !process.env.NO_COLOR && process.env.TERM !== "dumb";
  let screen!: Screen;
  let last: GameEvent | undefined;
  const show = (): void => {
    console.clear();
    console.log(screen.draw(process.stdout.columns || 80, process.stdout.rows || 24));
  };
  for (last of play(game, options)) {
    if (last.type === "start") {
      screen = new Screen(game, last.players, coloured);
      continue;
    }
    if (last.type === "turn") {
      show();
      if (ask(`${short(last.player.name)}: Enter to roll, q to quit > `) === undefined)
        return undefined;
    }
    screen.update(last);
  }
  show();
  return last;
}

/** Returns the tidied answer, or undefined for q or Ctrl-C. */
function ask(question: string): string | undefined {
  const typed: string | null = prompt(question);
  // Pasted text reaches us with its carriage returns and escape codes.
  const answer =
    typed &&
    stripVTControlCharacters(typed)
      .replace(/\p{Cc}/gu, "")
      .trim();
  return answer === null || answer.toLowerCase() === "q" ? undefined : answer;
}

/** Shortens a name, because prompt-sync garbles a prompt that wraps. */
function short(name: string): string {
  return name.length > 20 ? `${[...name].slice(0, 17).join("")}...` : name;
}
