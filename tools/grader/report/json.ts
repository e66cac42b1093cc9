// The results as JSON.

import type { Result } from "../result";

export function json(results: readonly Result[]): string {
  const withoutChecks = (key: string, value: unknown): unknown =>
    key === "checks" ? undefined : value;
  return `${JSON.stringify({ submissions: results }, withoutChecks, 2)}\n`;
}
