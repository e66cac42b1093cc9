// The results as JSON.

import type { Result } from "../result";

export function json(results: readonly Result[]): string {
  const withoutDetail = (key: string, value: unknown): unknown =>
    ["checks", "isHeldBack", "output", "shape", "mayVary"].includes(key) ? undefined : value;
  return `${JSON.stringify({ submissions: results }, withoutDetail, 2)}\n`;
}
