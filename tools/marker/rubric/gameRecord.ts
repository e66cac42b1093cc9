// Makes sense of one observed game: which lines are which, what was played and who won.

import { stripVTControlCharacters } from "node:util";
import { heading, squash } from "../../engine/formats/lines";
import type { Game } from "../../engine/rules";
import { groupBy } from "../../lists";
import { gameOf } from "../assignment";
import type {
  Description,
  GameSeen,
  Observed,
  Outcome,
  PlayerInGame,
  Printed,
  Stop,
} from "../run/child/protocol";
import type { Script } from "../run/scripts";

/** A printed line that shows a player. */
export interface Shown extends PlayerInGame, Printed {
  /** What comes before the player on the line, such as "Player 1 =". */
  readonly prefix: string;
  readonly byToString: boolean;
}

export interface GameRecord {
  readonly script: Script;
  readonly outcome: Outcome<GameSeen>;
  readonly seen: GameSeen;
  /** Why the game ended early; process.exit(0) is an ordinary end. */
  readonly stop?: Stop;
  /** The game on the board that the program really used, so that a wrong board does not make every move wrong too. */
  readonly game: Game;
  readonly lines: readonly Printed[];
  readonly introductions: readonly Shown[];
  /** The players at the start: as introduced, or else as their objects held them. */
  readonly roster: readonly PlayerInGame[];
  /** The squares that the two start on. Absent unless both are whole numbers, so that turns can be replayed. */
  readonly starts?: readonly number[];
  readonly moves: readonly Shown[];
  /** How many throws were made during the set-up, and the throws after them. */
  readonly setUpThrows: number;
  readonly faces: readonly number[];
  /** Lines that the assignment does not ask for. */
  readonly extras: readonly Printed[];
  /** The first player to reach the last square. */
  readonly winner?: PlayerInGame;
}

/** A line that declares a result, rightly or not. */
export const DECLARES = /\b(winner|wins|won)\b/i;
const INTRODUCTION = /^player ?\d\W*/i;
const STANDING = /([^\s(]{0,40}) ?\( ?([^()]{0,9}?) ?\) ?: ?(-?\d+(?:\.\d+)?\b|\S+$)/g;
/** What is known of a game whose process had to be killed. */
const NOTHING: GameSeen = {
  ...{ lines: [], faces: [], standings: [], descriptions: [], calls: [], boardDrawn: false },
  used: { Die: { count: 0 }, Player: { count: 0 }, SLBoard: { count: 0 } },
};

/** Returns a record of each of some games that was played. */
export function gameRecordsOf(scripts: readonly Script[], observed: Observed): GameRecord[] {
  return scripts
    .filter(({ name }) => observed[name])
    .map((script) => gameRecordOf(script, observed[script.name]!));
}

function gameRecordOf(script: Script, outcome: Outcome<GameSeen>): GameRecord {
  const { seen = NOTHING, stop } = outcome;
  const game = gameUsed(script, seen);
  const lines = seen.lines.map((line) => ({ ...line, text: tidy(line.text) }));
  const alike = shownOn(lines, seen.descriptions, [
    ...game.players,
    ...(seen.standings.at(-1) ?? []).flatMap(({ name }) => name || []),
  ]);
  const parsed = withoutLookalikes(alike, seen);
  const shown = parsed.flat();

  const labelled = shown.filter((line) => INTRODUCTION.test(line.prefix));
  const early = seen.faces.length > 0 ? shown.filter((line) => line.throws === 0) : [];
  const introductions = (labelled.length > 0 ? labelled : early).slice(0, 2);
  const moves = shown.slice(shown.indexOf(introductions.at(-1)!) + 1);
  const throwsAtStart = introductions.at(-1)?.throws ?? 0;
  const setUpThrows = moves.some(({ throws }) => throws > throwsAtStart) ? throwsAtStart : 0;
  const roster = introductions.length === 2 ? introductions : (seen.standings[setUpThrows] ?? []);
  const starts = roster.map(({ position }) => Number(position));
  const asked = new Set([...heading(game), ...game.board.getNotes()].map(squash));
  const hasFinished = ({ position }: PlayerInGame): boolean =>
    Number(position) >= game.board.getLength();
  // Rolling again from the last square is a fault of `turn`. Ignore that line here, so that `game` does not
  // lose marks for it too.
  const rollsOn = (line: Shown, next: Shown | undefined): boolean =>
    game.rules.onMax === "again" && next?.name === line.name && next.throws > line.throws;
  return {
    script,
    outcome,
    seen,
    stop: stop?.cause === "exit" && stop.detail === "0" ? undefined : stop,
    game,
    lines: lines.filter(({ text }) => text),
    introductions,
    roster,
    starts: starts.length >= 2 && starts.every(Number.isSafeInteger) ? starts : undefined,
    moves,
    setUpThrows,
    faces: seen.faces.slice(setUpThrows),
    extras: lines.filter(
      ({ text }, i) => !parsed[i]![0] && !DECLARES.test(text) && !asked.has(squash(text)),
    ),
    winner:
      moves.find((line, i) => hasFinished(line) && !rollsOn(line, moves[i + 1])) ??
      seen.standings.flat().find(hasFinished),
  };
}

function gameUsed({ game }: Script, { board }: GameSeen): Game {
  try {
    return board ? gameOf({ ...game, board }) : game;
  } catch {
    return game; // The program's board described itself as one that cannot exist.
  }
}

/** Finds a line that shows a method itself, as when the () after toString is left out. */
export function uncalledMethodIn({ lines }: GameRecord): Printed | undefined {
  return lines.find(({ text }) => /\[Function[: ]|\[native code\]/.test(text));
}

/** Reduces a line to single spaces, without colours. */
export function tidy(text: string): string {
  return stripVTControlCharacters(text.slice(0, 5000)).replace(/\s+/g, " ").trim();
}

/**
 * Drops lines such as `Ann (throw): 6`, which only look like a player's. A line is dropped if its name
 * and symbol match no player while other lines do, or if toString printed that player in the same
 * turn.
 */
function withoutLookalikes(parsed: Shown[][], { standings, descriptions }: GameSeen): Shown[][] {
  const who = ({ name, symbol }: PlayerInGame): string => `${name} ${symbol}`;
  const when = ({ name, throws }: Shown): string => `${name} ${throws}`;
  const players = new Set([...standings.flat(), ...descriptions].map(who));
  const real = parsed.flat().filter((line) => players.has(who(line)));
  const printed = new Set(real.filter(({ byToString }) => byToString).map(when));
  const [hasEarly, hasLate] = [real[0]?.throws === 0, !!real.at(-1)?.throws];
  const isLookalike = (line: Shown): boolean => {
    if (line.byToString || INTRODUCTION.test(line.prefix)) return false;
    if (players.has(who(line))) return printed.has(when(line));
    return line.throws === 0 ? hasEarly : hasLate;
  };
  return parsed.map((onLine) => onLine.filter((line) => !isLookalike(line)));
}

/** Finds the players on each line: in the assigned form, or as a faulty toString has put them. */
function shownOn(
  lines: Printed[],
  descriptions: Description[],
  names: readonly string[],
): Shown[][] {
  const formOf = ({ name, symbol, position }: PlayerInGame): string =>
    squash(`${name} (${symbol}): ${position}`);
  const described = new Set(descriptions.map(formOf));
  const garbled = descriptions.filter((one) => squash(tidy(one.text)) !== formOf(one));
  const garbledBefore = groupBy(garbled, ({ lines }) => `${lines}`);
  let unprinted: Description[] = [];
  return lines.map((line, index): Shown[] => {
    const { text, dump } = line;
    const as = (
      { name, symbol, position }: PlayerInGame,
      prefix: string,
      byToString: boolean,
    ): Shown => ({ ...line, name, symbol, position, prefix: prefix.trim(), byToString });
    const label = INTRODUCTION.exec(text)?.[0] ?? "";
    unprinted = garbledBefore.get(`${index}`) ?? unprinted;
    if (dump) return dump.standing ? [as(dump.standing, label, false)] : [];
    if (/^\W*(the )?winner\b/i.test(text)) return [];
    const own = unprinted[0] && tidy(unprinted[0].text.split("\n")[0]!);
    if (own && text.endsWith(own))
      return [as(unprinted.shift()!, text.slice(0, -own.length), true)];
    return [...text.slice(0, 500).matchAll(STANDING)].map((match) => {
      const [, word = "", symbol = "", position = ""] = match;
      // A name may have spaces in it.
      const head = text.slice(0, match.index + word.length);
      const [name = word] = names
        .filter((one) => ` ${head}`.endsWith(` ${one}`))
        .sort((a, b) => b.length - a.length);
      const standing = { name, symbol, position };
      const prefix = head.slice(0, head.length - name.length).replace(/^.+(?=player ?\d\W*$)/i, "");
      return as(standing, prefix, described.has(formOf(standing)));
    });
  });
}
