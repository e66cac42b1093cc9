// The input formats that a candidate's program may expect. To support another, add a row to a table.

import type { Jump } from "../../SLBoard";
import { formatFile } from "../engine/formats/write";
import type { Game } from "../engine/rules";

export interface InputShape {
  /** How it differs from the problem's own input, if it does. */
  readonly differences: readonly string[];
  readonly write: (game: Game) => string;
  /** Whether each line is to be added to the command as an argument. */
  readonly isArguments?: boolean;
}

/** The board as the problem gives it. The basic problem has 100 squares, and no line to say so. */
export const AS_SET: InputShape = {
  differences: [],
  write: (game) =>
    game.layout === "basic" ? formatFile(game).replace(/^.*\n/, "") : formatFile(game),
};

/** The parts of an input that is a list of snakes, one of ladders and one of players. */
interface Parts {
  readonly first: (game: Game) => unknown[];
  readonly jumps: (jumps: Jump[], kind: "snakes" | "ladders") => unknown[];
  readonly players: (names: readonly string[]) => unknown[];
  readonly hasPlayersFirst?: boolean;
  readonly isArguments?: boolean;
}

/** How an input differs, in words, and the parts that it changes. */
type Habit = readonly [difference: string, parts: Partial<Parts>];

const counted = (lines: readonly string[]): unknown[] => [lines.length, ...lines];
const pairs = (jumps: Jump[], joint = " "): string[] => jumps.map((jump) => jump.join(joint));
const withSymbols = (names: readonly string[], gap: string): string[] =>
  names.map((name, seat) => name + gap + String.fromCharCode("z".charCodeAt(0) - (seat % 26)));

const USUAL: Parts = { first: () => [], jumps: (all) => counted(pairs(all)), players: counted };

// The judge tries every combination of one habit from each of the next three tables.
const SIZES: Habit[] = [
  ["the number of squares first", { first: ({ board }) => [board.getLength()] }],
];
const PAIRS: Habit[] = [
  ["one number a line", { jumps: (all) => counted(pairs(all, "\n")) }],
  ["a comma in each pair", { jumps: (all) => counted(pairs(all, ",")) }],
];
const SYMBOLS: Habit[] = [
  ["a symbol after each name", { players: (names) => counted(withSymbols(names, " ")) }],
  [
    "a symbol on the line after each name",
    { players: (names) => counted(withSymbols(names, "\n")) },
  ],
];

const PLAYERS_FIRST: Habit = ["the players first", { hasPlayersFirst: true }];
const WIDTH_FIRST: Habit = [
  "the width of the board first",
  { first: ({ board }) => [board.getWidth()] },
];
const COUNTS_FIRST: Habit = [
  "all three counts on the first line",
  {
    first: ({ board, players }) => [
      [board.getSnakes(), board.getLadders(), players].map(({ length }) => length).join(" "),
    ],
    jumps: (all) => pairs(all),
    players: (names) => [...names],
  },
];

function namesOnALine(gap: string): Habit {
  return [`the names on one line, as in "Ann${gap}Bob"`, { players: (names) => [names.join(gap)] }];
}

function jumpsOnALine(joint: string, gap: string): Habit {
  const example = `27${joint}5${gap}40${joint}3`;
  return [
    `each list of jumps on one line, as in "${example}"`,
    { jumps: (all) => [pairs(all, joint).join(gap)] },
  ];
}

function endedBy(end: string): Habit {
  const parts: Partial<Parts> = {
    jumps: (all) => [...pairs(all), end],
    players: (names) => [...names, end],
  };
  return [`${end ? `"${end}"` : "a blank line"} after each list, and no count`, parts];
}

function labelled(snakes: string, ladders: string, player: string): Habit {
  const parts: Partial<Parts> = {
    jumps: (all, kind) => pairs(all).map((pair) => `${{ snakes, ladders }[kind]} ${pair}`),
    players: (names) => names.map((name) => `${player} ${name}`),
  };
  return [`lines that begin "${snakes}", "${ladders}" or "${player}"`, parts];
}

function flags(joint: string, gap: "," | " "): Habit {
  const list = (items: readonly string[]): readonly string[] =>
    gap === " " ? items : [items.join(gap)];
  const parts: Partial<Parts> = {
    jumps: (all, kind) => [`--${kind}`, ...list(pairs(all, joint))],
    players: (names) => ["--players", ...list(names)],
    isArguments: true,
  };
  return [
    `arguments such as --snakes 27${joint}5${gap}40${joint}3, --ladders and --players`,
    parts,
  ];
}

/** Each of these is tried with the players last, and with them first. */
const IN_EITHER_ORDER: Habit[][] = [
  [namesOnALine(",")],
  [namesOnALine(" ")],
  [endedBy("")],
  [endedBy(""), namesOnALine(",")],
  [endedBy(""), namesOnALine(" ")],
  [endedBy("done")],
  ...["-", ":", " "].map((joint) => [jumpsOnALine(joint, ","), namesOnALine(",")]),
  ...["-", ":"].map((joint) => [jumpsOnALine(joint, " "), namesOnALine(" ")]),
];

const OTHERS: Habit[][] = [
  [PLAYERS_FIRST],
  [COUNTS_FIRST],
  [WIDTH_FIRST],
  [labelled("snake", "ladder", "player")],
  [labelled("S", "L", "P")],
  ...[":", "-"].flatMap((joint) => [[flags(joint, " ")], [flags(joint, ",")]]),
];

/** Ways to put a list of jumps in JSON. An object has every likely key, as a program ignores the others. */
const IN_JSON: [string, (jumps: Jump[]) => unknown][] = [
  ["a pair for each jump", (all) => all],
  ["a key for each jump", (all) => Object.fromEntries(all)],
  [
    "an object for each jump",
    (all) =>
      all.map(([from, to]) => ({
        from,
        to,
        start: from,
        end: to,
        ...(to < from ? { head: from, tail: to } : { bottom: from, top: to }),
      })),
  ],
];

/** Lists the input formats to try after the problem's own, the likeliest first. Only the basic problem has any. */
export function otherShapes({ layout }: Game): InputShape[] {
  if (layout !== "basic") return [];
  const mixes = [SIZES, PAIRS, SYMBOLS]
    .reduce(
      (all: Habit[][], habits) =>
        all.flatMap((mix) => [mix, ...habits.map((one) => [...mix, one])]),
      [[]],
    )
    .sort((a, b) => a.length - b.length)
    .slice(1);
  return [
    ...[...mixes, ...OTHERS].map(shapeWith),
    ...IN_JSON.map(([difference, list]) => ({
      differences: [`JSON with ${difference}`],
      write: ({ board, players }: Game) =>
        `${JSON.stringify({ snakes: list(board.getSnakes()), ladders: list(board.getLadders()), players })}\n`,
    })),
    ...IN_EITHER_ORDER.flatMap((habits) => [habits, [...habits, PLAYERS_FIRST]]).map(shapeWith),
  ];
}

function shapeWith(habits: readonly Habit[]): InputShape {
  const parts: Parts = Object.assign({}, USUAL, ...habits.map(([, changed]) => changed));
  const write = (game: Game): string => {
    const { board } = game;
    const jumps = [
      ...parts.jumps(board.getSnakes(), "snakes"),
      ...parts.jumps(board.getLadders(), "ladders"),
    ];
    const players = parts.players(game.players);
    const lists = parts.hasPlayersFirst ? [...players, ...jumps] : [...jumps, ...players];
    return `${[...parts.first(game), ...lists].join("\n")}\n`;
  };
  return {
    differences: habits.map(([difference]) => difference),
    write,
    isArguments: parts.isArguments,
  };
}
