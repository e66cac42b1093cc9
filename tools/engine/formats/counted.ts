// The basic and extended layouts, in which a count comes before each list.

import { quote, requireRange } from "../../../internal/errors";
import type { Kind } from "../../../internal/jumps";
import {
  blaming,
  countOn,
  kindNamedOn,
  type Line,
  LineError,
  type Lines,
  numbersOn,
  squaresOn,
} from "../../../internal/lines";
import { type Jump, MAX_SQUARES, SLBoard } from "../../../SLBoard";
import { checkedName, type GameOptions, MAX_PLAYERS, MAX_ROLL, overshootOf } from "../rules";
import { nameOn, namesOn } from "./names";

/** What a file says. */
export interface Contents {
  readonly board: SLBoard;
  readonly players: readonly string[];
  readonly faces?: number;
  readonly isSizeAssumed?: boolean;
}

type Jumps = Record<Kind, Jump[]>;

/** Reads the basic layout; `hasSize` says whether it starts with the number of squares. */
export function readBasic(lines: Lines, options: GameOptions, hasSize: boolean): Contents {
  const reader = new Reader(lines);
  const squares = hasSize ? reader.count("the number of squares", 2, MAX_SQUARES) : 100;
  const jumps = reader.jumps();
  const players = reader.namesOneALine(reader.count("the number of players", 1, MAX_PLAYERS));
  reader.end("the names");
  const board = reader.board(squares, jumps, overshootOf("basic", options));
  return { board, players, isSizeAssumed: !hasSize };
}

/** Reads the extended layout; `shareLine` says whether the names are on one line. */
export function readExtended(lines: Lines, options: GameOptions, shareLine: boolean): Contents {
  const reader = new Reader(lines);
  const squares = reader.count("the number of squares", 2, MAX_SQUARES);
  const count = reader.count("the number of players", 1, MAX_PLAYERS);
  const players = shareLine ? reader.namesOnOneLine(count) : reader.namesOneALine(count);
  const faces = reader.count("the number of faces", 1, MAX_ROLL);
  const jumps = reader.jumps();
  reader.end("the ladders");
  return { board: reader.board(squares, jumps, overshootOf("extended", options)), players, faces };
}

/** Reads the parts of a file in order. If a part is not what is expected, the error names its line. */
class Reader {
  private position = 0;
  private readonly sources = new Map<Jump, Line>();

  constructor(private readonly lines: Lines) {}

  count(what: string, low: number, high: number): number {
    return this.take(what, (line) => {
      const count = countOn(line, what);
      const label = /^\W*(?:number of (dice)|(?:number of )?(players|faces))\W+\d/i.exec(line.text);
      if (label && !what.endsWith((label[1] ?? label[2]!).toLowerCase())) {
        throw new Error(`found ${quote(line.text)} where ${what} should be`);
      }
      requireRange(what, count, low, high);
      return count;
    });
  }

  /** Reads the snakes and then the ladders, unless a label puts the ladders first. */
  jumps(): Jumps {
    const next = this.lines[this.position];
    return next && kindNamedOn(next) === "ladder"
      ? { ladder: this.list("ladder"), snake: this.list("snake") }
      : { snake: this.list("snake"), ladder: this.list("ladder") };
  }

  namesOnOneLine(count: number): string[] {
    return this.take("the names", ({ text }) => {
      const names = namesOn(text, count);
      if (names.length !== count) {
        throw new Error(`found ${quote(text)} where ${count} name(s) should be, as counted above`);
      }
      const checked: string[] = [];
      for (const name of names) checked.push(checkedName(name, checked));
      return checked;
    });
  }

  namesOneALine(count: number): string[] {
    const names: string[] = [];
    while (names.length < count) {
      const what = `name ${names.length + 1} of ${count}`;
      this.take(what, ({ text }) => {
        const name = nameOn(text);
        // Among names made of letters, a number with more lines below it is the next count.
        if (/^\d+$/.test(name) && /\D/.test(names[0] ?? "") && this.lines[this.position + 1]) {
          throw new Error(`found the number ${quote(name)} where ${what} should be`);
        }
        names.push(checkedName(name, names));
      });
    }
    return names;
  }

  end(last: string): void {
    const line = this.lines[this.position];
    if (!line) return;
    throw new LineError(line, `${quote(line.text)} is left over after ${last}; check the counts`);
  }

  board(squares: number, jumps: Jumps, overshoot: GameOptions["overshoot"]): SLBoard {
    const rules = { squares, overshoot, sharedSquares: "chain" } as const;
    return blaming(
      (jump) => this.sources.get(jump) ?? this.lines[0],
      () => new SLBoard(Math.ceil(Math.sqrt(squares)), jumps.snake, jumps.ladder, rules),
    );
  }

  private list(kind: Kind): Jump[] {
    const count = this.count(`the number of ${kind}s`, 0, MAX_SQUARES);
    const jumps: Jump[] = [];
    while (jumps.length < count) {
      const what = `${kind} ${jumps.length + 1} of ${count}`;
      this.take(what, (line) => {
        const jump = pairOn(line, what);
        this.sources.set(jump, line);
        jumps.push(jump);
      });
    }
    return jumps;
  }

  private take<T>(what: string, read: (line: Line) => T): T {
    const line = this.lines[this.position];
    if (!line) {
      throw new LineError(this.lines.at(-1)!, `the file ends here, but ${what} should follow`);
    }
    try {
      const value = read(line);
      this.position++;
      return value;
    } catch (error) {
      throw error instanceof LineError ? error : new LineError(line, (error as Error).message);
    }
  }
}

function pairOn(line: Line, what: string): Jump {
  const [start, end, ...others] = [1, 2].includes(numbersOn(line.text).length)
    ? squaresOn(line)
    : [];
  if (start !== undefined && end !== undefined && others.length === 0) return [start, end];
  throw new Error(`found ${quote(line.text)} where ${what} should be, as two numbers`);
}
