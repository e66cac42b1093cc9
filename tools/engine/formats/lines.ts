// The lines that a game prints.

import type { GameEvent, Seat } from "../race";
import type { Game } from "../rules";
import { highestRoll, type Move, type Turn } from "../turn";

export const TITLE = ["SNAKES AND LADDERS", "The board:"];

/** Returns the lines that the game's layout prints for an event, of which there may be none. */
export function formatEvent(game: Game, event: GameEvent): string[] {
  const classroom = game.layout === "classroom";
  switch (event.type) {
    case "start":
      if (!classroom) return [];
      return [...heading(game), ...event.players.map((player) => introduction(game, player))];
    case "turn":
      return turnLines(game, event.player, event);
    case "stuck":
      return [`${event.player.name} is stuck on ${event.square} and cannot finish`];
    case "finish":
      return [finishLine(game, event.player, event.place)];
    case "end":
      return [
        ...(event.winner ? [] : ["Nobody can finish"]),
        ...(game.layout === "extended" ? ["Game Over"] : []),
      ];
    case "limit":
      return [];
  }
}

/** The classroom game's title and board. */
export function heading(game: Game): string[] {
  return [...TITLE, "", ...game.board.toString().split("\n"), ""];
}

/** The classroom game's line that presents a player. */
export function introduction(game: Game, player: Seat): string {
  return `Player ${player.seat + 1} = ${standing(player, game.start)}`;
}

export function turnLines(game: Game, player: Seat, turn: Turn): string[] {
  if (game.layout === "classroom") return [standing(player, turn.to)];
  const lines = turn.moves.map((move) => moveLine(game, player, move));
  if (turn.cancelled) {
    lines.push(
      `${player.name} rolled ${highestRoll(game.rules)} three times and is back on ${turn.to}`,
    );
  }
  return lines;
}

function moveLine(game: Game, { name }: Seat, { roll, from, landing, to }: Move): string {
  // "and but" is in the extended format's published sample, and other programs match on it.
  const blocked = landing === null && game.layout === "extended";
  return blocked
    ? `${name} rolled a ${roll} and but can't move from ${from}`
    : `${name} rolled a ${roll} and moved from ${from} to ${to}`;
}

export function finishLine(
  game: Game,
  { name, symbol }: Omit<Seat, "seat">,
  place: number,
): string {
  if (game.layout === "classroom")
    return `${place === 1 ? "WINNER" : `PLACE ${place}`} ${name} ${symbol}`;
  return place === 1 ? `${name} wins the game` : `${name} finishes in place ${place}`;
}

/** A player on a square, as Player.toString() words it. */
function standing({ name, symbol }: Seat, square: number): string {
  return `${name} (${symbol}): ${square}`;
}

/** Reduces a line to what matters when spacing does not: only a gap between digits is kept. */
export function squash(line: string): string {
  return line.replace(/\s+/g, " ").replace(/(?<!\d) | (?!\d)/g, "");
}
