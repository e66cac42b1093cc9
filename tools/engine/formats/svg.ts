// A picture of a board, with square 1 at the bottom left so that ladders climb.
// Shape and shade carry all the meaning, so it survives a black-and-white printer.

import type { Jump, SLBoard } from "../../../SLBoard";
import { cellOf, rowCount } from "../grid";

const CELL = 60;
const MARGIN = 4;
const SNAKE_COLOURS = ["#2e7d32", "#b23a2e", "#5e3c99", "#1d6996"];

type Point = readonly [x: number, y: number];

export function drawSvg(board: SLBoard): string {
  const [width, height] = [board.getWidth(), rowCount(board)].map(
    (cells) => cells * CELL + 2 * MARGIN,
  );
  const squares = Array.from({ length: board.getLength() }, (_, i) => i + 1);
  const [snakes, ladders] = [board.getSnakes(), board.getLadders()];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>A board of ${squares.length} squares, ${snakes.length} snakes and ${ladders.length} ladders</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    '<g stroke="#8d8672">',
    ...squares.map((square) => tile(board, square)),
    '</g>\n<g stroke-linecap="round" stroke-linejoin="round">',
    ...ladders.map((jump) => ladder(new Axis(board, jump))),
    ...snakes.map((jump, i) =>
      snake(new Axis(board, jump), SNAKE_COLOURS[i % SNAKE_COLOURS.length]!),
    ),
    // The numbers come last, each over a white outline, so that nothing hides them.
    '</g>\n<g font-family="Helvetica, Arial, sans-serif" font-size="14" font-weight="bold" fill="#222" stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke">',
    ...squares.map((square) => number(board, square)),
    "</g>\n</svg>\n",
  ].join("\n");
}

function corner(board: SLBoard, square: number): Point {
  const { row, column } = cellOf(board, square);
  return [MARGIN + column * CELL, MARGIN + (rowCount(board) - 1 - row) * CELL];
}

function tile(board: SLBoard, square: number): string {
  const [x, y] = corner(board, square);
  const chequer = square % 2 ? "#fffdf6" : "#f1e9d2";
  const fill = square === board.getLength() ? "#ffd75e" : chequer;
  return `<rect x="${x}" y="${y}" width="${CELL}" height="${CELL}" fill="${fill}"/>`;
}

function number(board: SLBoard, square: number): string {
  const [x, y] = corner(board, square);
  return `<text x="${x + 4}" y="${y + 15}">${square}</text>`;
}

/** The straight line from a jump's start to its end, along which it is drawn. */
class Axis {
  readonly length: number;
  private readonly start: Point;
  private readonly angle: number;

  constructor(board: SLBoard, jump: Jump) {
    // A little below the middle of each square, clear of its number.
    const [[x, y], [endX, endY]] = [corner(board, jump[0]), corner(board, jump[1])];
    this.start = [x + 0.53 * CELL, y + 0.6 * CELL];
    this.length = Math.hypot(endX - x, endY - y);
    this.angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  }

  /** Groups shapes that were drawn along the x axis from 0, and moves them on to this one. */
  place(kind: string, shapes: string[]): string {
    const transform = `translate(${points([this.start])}) rotate(${this.angle.toFixed(2)})`;
    return `<g class="${kind}" transform="${transform}">${shapes.join("")}</g>`;
  }
}

function ladder(axis: Axis): string {
  const end = Math.round(axis.length);
  const gaps = Math.round(axis.length / 15);
  const rungs = Array.from(
    { length: gaps + 1 },
    (_, i) => `M${Math.round((end * i) / gaps)} -9v18`,
  );
  const path = `M-7 -9H${end + 7}M-7 9H${end + 7}${rungs.join("")}`;
  return axis.place("ladder", [
    `<path d="${path}" stroke="#4a2f12" stroke-width="5"/>`,
    `<path d="${path}" stroke="#e8b96a" stroke-width="2.6"/>`,
  ]);
}

function snake(axis: Axis, colour: string): string {
  const bends = Math.max(2, Math.round(axis.length / 55));
  const spine = Array.from({ length: bends * 12 + 1 }, (_, i) => {
    const along = i / (bends * 12);
    const sway = 11 * Math.min(1, along * bends * 1.5) * Math.sin(along * bends * Math.PI);
    return { x: along * axis.length, y: sway, girth: 0.6 + 6.4 * Math.min(1, 2.2 * (1 - along)) };
  });
  const side = (sign: number): Point[] => spine.map(({ x, y, girth }) => [x, y + sign * girth]);
  const spots = spine.filter(({ girth }, i) => i % 3 === 0 && girth > 3.5);
  return axis.place("snake", [
    `<polygon points="${points([...side(1), ...side(-1).reverse()])}" fill="${colour}" stroke="#111"/>`,
    `<path d="${spots.map(({ x, y }) => `M${points([[x, y]])}h.1`).join("")}" stroke="#fff5c2" stroke-width="3.5"/>`,
    '<path d="M-12 0h-7l-4 -3m4 3l-4 3" fill="none" stroke="#c00" stroke-width="1.6"/>',
    `<ellipse rx="13" ry="10" fill="${colour}" stroke="#111"/>`,
    '<path d="M-4 -4.5h.1M-4 4.5h.1" stroke="#fff" stroke-width="6.5"/>',
    '<path d="M-5 -4.5h.1M-5 4.5h.1" stroke="#000" stroke-width="3"/>',
  ]);
}

function points(list: readonly Point[]): string {
  return list.map((point) => point.map((value) => Number(value.toFixed(1))).join(",")).join(" ");
}
