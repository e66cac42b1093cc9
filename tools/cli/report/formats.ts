// The results of a class as CSV and as JSON.

import { stringify } from "csv-stringify/sync";
import { printable } from "../../../internal/errors";
import type { ClassResult } from "../../course/record/students";
import { allNotes, attentionIn, machineTotal } from "../../marker/result";

export function csv(results: readonly ClassResult[]): string {
  const ids = (who: string): string[] =>
    results[0]!.items.filter(({ decidedBy }) => decidedBy === who).map(({ id }) => id);
  const header = [
    "id",
    "lms_id",
    "status",
    ...ids("machine"),
    "machine_total",
    ...ids("person").map((id) => `suggested_${id}`),
    "total",
    "first_fault",
    "notes",
  ];
  const rows = results.map((result) => {
    const marks = (who: string): (number | null)[] =>
      result.items.filter(({ decidedBy }) => decidedBy === who).map((item) => item.marks);
    const fault = result.items.find(({ marks, max }) => marks !== null && marks < max)?.findings[0];
    return [
      printable(result.id),
      result.lmsId,
      result.status,
      ...marks("machine"),
      machineTotal(result),
      ...marks("person"),
      result.total,
      fault?.message,
      allNotes(result).join("; "),
    ];
  });
  const text = stringify([header, ...rows], { escape_formulas: true });
  // Without a BOM, Excel misreads accented names.
  return /[^\n -~]/.test(text) ? `\ufeff${text}` : text;
}

export function json(results: readonly ClassResult[]): string {
  const submissions = results.map((result) => ({
    id: result.id,
    lmsId: result.lmsId,
    status: result.status,
    total: result.total,
    notes: allNotes(result),
    attention: attentionIn(result),
    items: result.items.map((item) => ({ ...item, checks: undefined, isHeldBack: undefined })),
  }));
  return `${JSON.stringify({ submissions }, null, 2)}\n`;
}
