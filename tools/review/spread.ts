// The spread of a class's totals, as a small picture. Each bar leads to its students.

import { count, groupBy } from "../lists";
import { h, type Html } from "./html";

const [WIDTH, HEIGHT, MARGIN] = [274, 84, 14];

export function spreadOf(totals: readonly number[], max: number, home: string): Html | false {
  const groups = [...groupBy(totals, (total) => total)];
  const most = Math.max(...groups.map(([, all]) => all.length));
  const xOf = (total: number): number => MARGIN + ((WIDTH - 2 * MARGIN) * total) / max;
  const width = Math.max(2, Math.min(12, xOf(0.45) - MARGIN));
  const floor = HEIGHT - MARGIN;
  const bars = groups.map(([total, { length }]) => {
    const height = Math.max(3, ((floor - MARGIN) * length) / most);
    const label = length === most && h`<text x="${xOf(total)}" y="${MARGIN - 3}">${most}</text>`;
    return h`<a href="${home}?total=${total}"><title>${count(length, "student")} with ${total}</title>
      <rect x="${xOf(total) - width / 2}" y="${floor - height}" width="${width}" height="${height}"/>${label}</a>`;
  });
  const ticks = [0, max / 2, max].map(
    (at) => h`<text x="${xOf(at)}" y="${HEIGHT - 2}">${at}</text>`,
  );
  return (
    totals.length > 0 &&
    h`<h2>Totals</h2><svg class="spread" viewBox="0 0 ${WIDTH} ${HEIGHT}">
      <path d="M0 ${floor}H${WIDTH}"/>${bars}${ticks}</svg>`
  );
}
