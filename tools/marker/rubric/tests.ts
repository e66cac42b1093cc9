// The instructor's own tests, each as a check.

import type { Checks, Finding, Work } from "./check";
import { explainError } from "./stopReasons";

export function testChecks(work: Work): Checks {
  const checks = (work.tested ?? []).map(({ file, name, failure }, i) => {
    const faults = (): { message: string; file: string }[] =>
      failure
        ? [{ message: `${name}: ${explainError(work, failure)}`, file: `tests/${file}` }]
        : [];
    return [`${i + 1}`, { says: name, faults }];
  });
  return Object.fromEntries(checks);
}

export function testRemarks({ tested = [] }: Work): Finding[] {
  return tested
    .filter(({ afterwards }) => afterwards)
    .map(({ file, afterwards }) => ({
      message: `After its tests, the file failed, which costs nothing: ${afterwards}`,
      file: `tests/${file}`,
    }));
}
