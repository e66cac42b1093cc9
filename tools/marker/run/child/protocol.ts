// What the marker asks of a child process, and what the child reports. The child only observes;
// the marker decides.

import type { Frame } from "../sandbox/sandbox";

export type { Frame };

/** The three files that a student writes. */
export const ROLES = ["Die", "Player", "SLGame"] as const;
export type Role = (typeof ROLES)[number];

/** The file descriptor on which the child writes a line of Observed for each scenario. */
export const REPORT_FD = 3;
/** The last line of a whole report. */
export const END_OF_REPORT = "end";

export interface Module {
  /** JavaScript, unless the source has a syntax error. */
  code: string;
  syntaxError?: { message: string; line: number };
  /** The module that each import leads to. */
  imports: Record<string, string>;
  provided?: boolean;
}

export interface ChildJob {
  modules: Record<string, Module>;
  /** The text of each data file, by its path. */
  files: Record<string, string>;
  /** The board that is read outside a game. */
  boardText: string;
  roles: Partial<Record<Role, string>>;
  /** True if Player failed when tested alone. The marker then avoids extra calls to it, which might hang a game. */
  isPlayerFragile: boolean;
  /** The scenarios that are still to run, each with its random seed. */
  scenarios: (Scenario & { seed: number })[];
}

export type Scenario =
  { name: "die"; dieFaces: number } | { name: "player"; playerName: string } | GameScenario;

/** Each scenario's outcome, by its name. The games after one that hangs are not played. */
export interface Observed {
  die?: Outcome<DieSeen>;
  player?: Outcome<PlayerSeen>;
  [game: GameScenario["name"]]: Outcome<GameSeen> | undefined;
}

export interface GameScenario {
  name: `game ${string}`;
  /** What is read in place of boardConfig.txt. */
  boardText: string;
  /** The throws; if the game goes on after them, it gets seeded ones. */
  faces: number[];
  dieFaces: number;
  /** How many throws a game may take before it counts as endless. */
  mostThrows: number;
  /** How many times in a row setSymbol is made to repeat its first letter. */
  repeats: number;
  /** The letter that setSymbol picks first, if that is not left to chance. */
  firstSymbol?: string;
  /** Whether to record each call with its stack. */
  trace: boolean;
  /** Whether it is stopped when its throws run out. */
  endsEarly?: boolean;
  /** Moves the first player who is on square `from` to square `to`, and ends soon after. */
  nudge?: { from: number; to: number };
}

/** Why a scenario ended early. `done` is a normal end. The marker itself adds `timeout` and `memory`. */
export interface Stop {
  cause:
    | "done"
    | "missing"
    | "syntax"
    | "error"
    | "exit"
    | "input"
    | "output"
    | "loop"
    | "timeout"
    | "memory";
  detail: string;
  at?: Frame;
  /** When a class was tried alone: the method that was running, and which call of it this was. */
  during?: { method: string; count: number };
  /** For `missing` and `syntax`: the place in the student's source. */
  source?: { file: string; line?: number };
}

export interface Outcome<Seen = unknown> {
  seen?: Seen;
  stop?: Stop;
  /** The first try at changing a file, which was not carried out. */
  write?: { path: string; at?: Frame };
  /** The first Node API that it used which the sandbox does not provide. */
  refused?: string;
  /** A wrong path to boardConfig.txt that the marker accepted anyway. */
  looseBoardPath?: string;
  /** The first line sent to stderr. */
  firstError?: string;
}

/** A value as JavaScript would show it, so that 3, "3" and undefined differ. */
export type Value = string;

/** A compact list of many values: the distinct values, and then an index into them for each value. */
export interface Sample {
  kinds: Value[];
  order: number[];
}

export interface DieSeen {
  sample: Sample;
  /** For the first throws: the face, what `throw` returned, and the face read again, twice. */
  faces: Value[];
  returned: Value[];
  reread: Value[];
  afterOtherDie: Value[];
  /** The first throws of a second run of the program. */
  rerun: Value[];
}

export interface PlayerState {
  name: Value;
  symbol: Value;
  position: Value;
}

export interface PlayerSeen {
  fresh: PlayerState;
  /** A call that was made on one player, what it returned, and that player's state and text afterwards. */
  steps: {
    method: string;
    argument?: string | number;
    returned: Value;
    state: PlayerState;
    text: Value;
  }[];
  /** The states of a player made before those calls, and of one made after. */
  others: PlayerState[];
  /** Symbols from new players, then from one player again and again. */
  symbols: Sample;
  resymbols: Sample;
}

/** A player during a game. */
export interface PlayerInGame {
  name: string;
  symbol: string;
  position: string;
}

/** A traced game records at most this many calls, and the stacks of as many lines. */
export const MAX_RECORDS = 1000;

export interface Call {
  on: "Die" | "Player" | "SLBoard";
  method: string;
  /** How many throws there had been by the end of the call. */
  throws: number;
  /** Whether the call changed a player's position. */
  moved: boolean;
  /** The student's functions on the stack, innermost first. */
  frames: Frame[];
}

export interface Printed {
  text: string;
  /** How many throws there had been when it was printed. */
  throws: number;
  /** In a traced game, the student's functions on the stack. */
  frames?: Frame[];
  /** Set if an object itself was given to console.log, which prints its fields. */
  dump?: { of: Call["on"]; at?: Frame; standing?: PlayerInGame };
}

/** What Player.toString returned, for whom, and how many lines had been printed by then. */
export interface Description extends PlayerInGame {
  text: string;
  lines: number;
}

export interface GameSeen {
  lines: Printed[];
  faces: number[];
  /** The players before each throw, and at the end. */
  standings: PlayerInGame[][];
  descriptions: Description[];
  /** How many objects of each class the game called a method of, and where it made the newest. */
  used: Record<Call["on"], { count: number; newest?: Frame }>;
  board?: { width: number; snakes: [number, number][]; ladders: [number, number][] };
  boardDrawn: boolean;
  /** How the game's die first went wrong, as in "gave 7". The marker overruled it. */
  dieFault?: string;
  /** The first call of one of the board's methods that make the whole move. */
  boardMove?: { method: string; at?: Frame };
  /** The first time that a player's field was set from outside the class. */
  fieldWrite?: { field: string; at: Frame };
  /** Where the player who was nudged went next. */
  afterNudge?: string;
  calls: Call[];
}

/** The meter writes lines here: the milliseconds of processor time so far, or "waiting". */
export const METER_FD = 4;
export const TICK_MS = 100;
