// snakes analyse

import { naming } from "../../internal/errors";
import { analyse, type Analysis } from "../engine/analysis/analyse";
import type { Game, GameOptions } from "../engine/rules";
import { ranges } from "../lists";
import { gameFrom, printNotes, readInput } from "./io";
import { withProgress } from "./progress";

const BARS = 14;
const BAR_WIDTH = 40;
const MOST_LISTED = 12;

export async function run(
  file: string,
  options: GameOptions & { json?: boolean },
): Promise<number> {
  const input = readInput(file);
  const game = gameFrom(input, options);
  const analysis = await withProgress((progress) =>
    naming(input.name, () => analyse(game, progress)),
  );
  printNotes(game);
  const text = options.json ? JSON.stringify(analysis.figures, null, 2) : report(game, analysis);
  process.stdout.write(`${text}\n`);
  return 0;
}

function report({ board, players, rules }: Game, analysis: Analysis): string {
  const { finishProbability, mean, sd, median, mode, shortest, winBySeat, stuckSquares, reason } =
    analysis.figures;
  const seats = winBySeat?.map((chance, seat) => `${players[seat]} ${percent(chance)}`);
  const route = analysis.shortestGame.map((turn) => `${turn.rolls.join("+")} to ${turn.to}`);
  return [
    `${board.getLength()} squares, ${board.getSnakes().length} snakes, ${board.getLadders().length} ladders; ` +
      `${rules.dice}d${rules.faces}, overshoot ${rules.overshoot}, on-max ${rules.onMax}`,
    "",
    `Chance of finishing  ${percent(finishProbability)}`,
    `Stuck squares        ${stuckSquares.length === 0 ? "none" : shortList(ranges(stuckSquares).split(", "))}`,
    `Turns to finish      mean ${figure(mean)}, sd ${figure(sd)}, median ${figure(median)}, mode ${figure(mode)}`,
    `First to finish      ${seats ? shortList(seats) : "unknown"}`,
    `A shortest game      ${shortest} turns: ${shortList(route)}`,
    ...(reason ? ["", `Some figures are unknown: ${reason}.`] : []),
    ...histogram(analysis.chances, shortest),
  ].join("\n");
}

/** Draws a bar for each equal range of turns, until 99% of games have finished, and one last bar for the rest. */
function histogram(chances: readonly number[], shortest: number): string[] {
  let [last, total] = [0, 0];
  while (last < chances.length && total < 0.99) total += chances[last++]!;
  if (total === 0) return [];
  const size = Math.ceil((last - shortest + 1) / BARS);
  const bars: [label: string, share: number][] = [];
  let end = shortest - 1;
  while (end < last) {
    const first = end + 1;
    end = Math.min(end + size, chances.length);
    const share = chances.slice(first - 1, end).reduce((sum, chance) => sum + chance, 0);
    bars.push([first === end ? `${end}` : `${first}-${end}`, share]);
  }
  const rest = bars.reduce((left, [, share]) => left - share, 1);
  if (rest > 1e-9) bars.push([`${end + 1}+`, rest]);
  const labelWidth = Math.max(5, ...bars.map(([label]) => label.length));
  const tallest = Math.max(...bars.map(([, share]) => share));
  const rows = bars.map(([label, share]) => {
    const bar = "#".repeat(Math.round((BAR_WIDTH * share) / tallest));
    return `${label.padStart(labelWidth)} ${(100 * share).toFixed(1).padStart(6)}% ${bar}`.trimEnd();
  });
  return ["", `${"Turns".padStart(labelWidth)}   Share`, ...rows];
}

function shortList(items: readonly string[]): string {
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (more > 0 ? `, and ${more} more` : "");
}

function figure(value: number | null): string {
  if (value === null) return "unknown";
  return value >= 1e6 ? value.toExponential(5) : `${Number(value.toPrecision(6))}`;
}

function percent(chance: number | null): string {
  return chance === null ? "unknown" : `${figure(100 * chance)}%`;
}
