// The basic and extended layouts, in which a count comes before each list.

import { countOn, type Line, lineError, quote, valuesOn, wholeNumber } from "../../boardData";
import { type Jump, MAX_SQUARES, requireRange, SLBoard } from "../../SLBoard";
import { checkedName, type Game, type GameOptions, type Layout } from "../game/rules";
import { makeGame, MAX_PLAYERS, MAX_ROLL, rulesFor } from "../game/rules";

/** Reads the basic layout; `sized` says whether it starts with the number of squares. */
export function readBasic(reader: Reader, options: GameOptions, sized: boolean): Game {
  const squares = sized ? reader.count("the number of squares", 2, MAX_SQUARES) : 100;
  const [snakes, ladders] = [reader.jumps("snake"), reader.jumps("ladder")];
  const players = reader.namesOneALine(reader.count("the number of players", 1, MAX_PLAYERS));
  reader.end("the names");
  return build("basic", reader, { squares, snakes, ladders, players }, options);
}

/** Reads the extended layout; `oneLine` says whether the names share a line. */
export function readExtended(reader: Reader, options: GameOptions, oneLine: boolean): Game {
  const squares = reader.count("the number of squares", 2, MAX_SQUARES);
  const count = reader.count("the number of players", 1, MAX_PLAYERS);
  const players = oneLine ? reader.namesOnOneLine(count) : reader.namesOneALine(count);
  const faces = reader.count("the number of faces", 1, MAX_ROLL);
  const [snakes, ladders] = [reader.jumps("snake"), reader.jumps("ladder")];
  reader.end("the ladders");
  const contents = { squares, snakes, ladders, players };
  return build("extended", reader, contents, { ...options, faces: options.faces ?? faces });
}

function build(
  layout: Layout,
  reader: Reader,
  file: { squares: number; snakes: Jump[]; ladders: Jump[]; players: string[] },
  options: GameOptions,
): Game {
  const { squares, snakes, ladders, players } = file;
  const rules = rulesFor(layout, options);
  const boardRules = { squares, overshoot: rules.overshoot, sharedSquares: "chain" } as const;
  try {
    const board = new SLBoard(Math.ceil(Math.sqrt(squares)), snakes, ladders, boardRules);
    return makeGame(layout, board, rules, options.players ?? players);
  } catch (error) {
    const line = reader.lineOf((error as Error).cause);
    throw line ? lineError(line, (error as Error).message) : error;
  }
}

/** Takes the parts of a file in order, and names the line when one is not what is due. */
export class Reader {
  /** The first line that was taken as a name but is probably something else. */
  private doubt = Infinity;
  private readonly lists: { first: number; jumps: Jump[] }[] = [];

  constructor(
    private readonly lines: readonly Line[],
    private position: number,
  ) {}

  /** How many lines have clearly been right: the measure of how well a layout fits. */
  progress(): number {
    return Math.min(this.position, this.doubt);
  }

  count(what: string, low: number, high: number): number {
    return this.take(what, (line) => {
      const count = countOn(line, what);
      requireRange(what, count, low, high);
      return count;
    });
  }

  jumps(kind: "snake" | "ladder"): Jump[] {
    const count = this.count(`the number of ${kind}s`, 0, MAX_SQUARES);
    const list = { first: this.position, jumps: [] as Jump[] };
    for (let i = 1; i <= count; i++) {
      const what = `${kind} ${i} of ${count}`;
      list.jumps.push(this.take(what, (line) => pairOn(line, what)));
    }
    this.lists.push(list);
    return list.jumps;
  }

  namesOnOneLine(count: number): string[] {
    return this.take("the names", ({ text }) => {
      const parts = splitNames(text);
      const names = parts.length === 1 && count > 1 ? parts[0]!.split(/\s+/) : parts;
      if (names.length !== count) {
        throw new Error(`found ${quote(text)} where ${count} name(s) should be, as counted above`);
      }
      const checked: string[] = [];
      for (const name of names) this.addName(name, checked);
      return checked;
    });
  }

  namesOneALine(count: number): string[] {
    const names: string[] = [];
    while (names.length < count) {
      const what = `name ${names.length + 1} of ${count}`;
      this.take(what, ({ text }) => {
        // Commas at the ends are a spreadsheet's empty cells.
        const name = /[^\s,;](.*[^\s,;])?/s.exec(text)![0];
        if (/^\d+$/.test(name) && /\D/.test(names[0] ?? "") && this.lines[this.position + 1]) {
          if (names.length === 1) this.doubt = this.position - 1; // The names share that line.
          throw new Error(`found the number ${quote(name)} where ${what} should be`);
        }
        this.addName(name, names);
      });
    }
    return names;
  }

  end(last: string): void {
    const line = this.lines[this.position];
    if (line)
      throw lineError(line, `${quote(line.text)} is left over after ${last}; check the counts`);
  }

  /** Returns the line from which a jump was read. */
  lineOf(jump: unknown): Line | undefined {
    const list = this.lists.find(({ jumps }) => jumps.includes(jump as Jump));
    return list && this.lines[list.first + list.jumps.indexOf(jump as Jump)];
  }

  private addName(name: string, names: string[]): void {
    if (/^[-\d]/.test(name)) this.doubt = Math.min(this.doubt, this.position);
    names.push(checkedName(name, names));
  }

  private take<T>(what: string, read: (line: Line) => T): T {
    const line = this.lines[this.position];
    if (!line) throw lineError(this.lines.at(-1)!, `the file ends here, but ${what} should follow`);
    try {
      const value = read(line);
      this.position++;
      return value;
    } catch (error) {
      throw (error as Error).cause === line ? error : lineError(line, (error as Error).message);
    }
  }
}

function pairOn(line: Line, what: string): Jump {
  const values = valuesOn(line.text);
  if (values.length !== 2) {
    throw new Error(`found ${quote(line.text)} where ${what} should be, as two numbers`);
  }
  return [wholeNumber(line, values[0]!, "a square"), wholeNumber(line, values[1]!, "a square")];
}

function splitNames(text: string): string[] {
  return text
    .split(/[,;\t]/)
    .map((name) => name.trim())
    .filter((name) => name !== "");
}
