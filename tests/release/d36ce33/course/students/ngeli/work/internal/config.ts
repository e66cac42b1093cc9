// The classroom layout: the width, a line of snakes and a line of ladders.

import { naming, quote } from "./errors";
import { readText } from "./files";
import { type Jump, type Kind, placeJumps } from "./jumps";
import { belowTitle, blaming, countOn, dataLines, kindNamedOn, type Line } from "./lines";
import { LineError, type Lines, numbersOn, squaresOn } from "./lines";

const GIVE_WIDTH = 'give the squares in one row, as in "Width: 6"';

/** What a classroom file holds. It always makes a valid board. */
export interface Config {
  readonly width: number;
  readonly snakes: Jump[];
  readonly ladders: Jump[];
}

/** Reads a classroom file, or throws an error that names the file, the line and the fault. */
export function readConfig(path: string): Config {
  return naming(path, () => belowTitle(dataLines(readText(path)), configOn));
}

/** Reads the lines of a classroom file, from the width on. */
export function configOn([first, ...others]: Lines): Config {
  const width = widthOn(first);
  const rows = others.slice(0, 2).map((line) => ({ line, jumps: pairsOn(line) }));
  const extra = others[2];
  if (extra) throw new LineError(extra, `${quote(extra.text)} is left over after the ladders`);

  // A line holds what its label says. With no label, snakes come first, unless there are none.
  const [start = 0, end = 0] = rows[0]?.jumps[0] ?? [];
  const usual: Kind[] = rows.length === 1 && start < end ? ["ladder"] : ["snake", "ladder"];
  const all = (kind: Kind): Jump[] =>
    rows.flatMap(({ line, jumps }, i) => ((kindNamedOn(line) ?? usual[i]) === kind ? jumps : []));
  const [snakes, ladders] = [all("snake"), all("ladder")];
  const isSize = /size|squares|cells|length/i.test(first.text) && width >= 16;
  if (
    isSize &&
    rows.some(({ jumps }) => jumps[0]) &&
    [...snakes, ...ladders].every((jump) => Math.max(...jump) <= width)
  ) {
    throw new LineError(
      first,
      `${quote(first.text)} seems to count all the squares; ${GIVE_WIDTH}`,
    );
  }
  blaming(
    (jump) => rows.find(({ jumps }) => jumps.includes(jump))?.line ?? first,
    () => placeJumps(width, snakes, ladders),
  );
  return { width, snakes, ladders };
}

function widthOn(line: Line): number {
  const found = `found ${quote(line.text)} where the width should be`;
  if (numbersOn(line.text).length > 2) {
    const layout = `the width, the snakes and the ladders, as in "6", "14 3 23 10" and "4 13 17 28"`;
    throw new LineError(line, `${found}; use three lines: ${layout}`);
  }
  if (/\d\W+(squares|cells)\W*$/i.test(line.text)) {
    throw new LineError(line, `${found}; ${GIVE_WIDTH}`);
  }
  return countOn(line, "the width");
}

function pairsOn(line: Line): Jump[] {
  const squares = squaresOn(line);
  if (squares.length % 2 === 1) {
    throw new LineError(line, `${squares.at(-1)} has no partner; squares must come in pairs`);
  }
  return squares.flatMap((start, i): Jump[] => (i % 2 ? [] : [[start, squares[i + 1]!]]));
}
