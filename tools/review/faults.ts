// Who fails which check.

import { failedChecks, type Standing, standingOf } from "../course/marks";
import { checkKey } from "../course/record/rulings";
import type { MarkedStudent } from "../course/record/students";
import { groupBy } from "../lists";
import { type CheckResult, isGating, type ItemResult } from "../marker/rubric/rubric";
import { ANY_RULE } from "../marker/rubric/turn";

export interface FailedCheck {
  readonly student: MarkedStudent;
  readonly standing: Standing;
  readonly item: ItemResult;
  readonly check: CheckResult;
}

/** Groups the failed checks by their key. What a closed gate holds back is not counted. */
export function failuresOf(students: readonly MarkedStudent[]): Map<string, FailedCheck[]> {
  const all = students.flatMap((student) => {
    const standing = standingOf(student);
    return standing.items.flatMap((item) =>
      withWiderCheck(failedChecks(item)).map((check) => ({ student, standing, item, check })),
    );
  });
  return groupBy(all, ({ check }) => checkKey(check.id, check.says));
}

/** Lists the failed checks that keep a student's gate closed. */
export function gateFaults({ isGateClosed, items, marks }: Standing): CheckResult[] {
  const zeros = items.filter((item) => isGateClosed && isGating(item) && marks[item.id] === 0);
  return zeros.flatMap(failedChecks);
}

function withWiderCheck(failed: CheckResult[]): CheckResult[] {
  const part = failed.find(({ partOf }) => partOf === ANY_RULE.id);
  return part ? [...failed, { ...part, ...ANY_RULE }] : failed;
}
