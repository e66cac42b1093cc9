// The results as JSON.

import type { ClassResult } from "../../course/record/students";
import { allNotes, attentionIn } from "../../marker/result";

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
