// The type of a check, and of the data that it is given.

import type { Assignment } from "../assignment";
import type { Observed } from "../run/child/protocol";
import type { TypeFault } from "../run/compiler/protocol";
import type { TestResult } from "../run/tester";
import type { Sources } from "../sources";
import type { Code, Place } from "./code";
import type { GameRecord } from "./gameRecord";

export interface Finding extends Place {
  readonly message: string;
}

/** Everything known about one submission. */
export interface Work {
  readonly assignment: Assignment;
  readonly sources: Sources;
  readonly code: Code;
  readonly observed: Observed;
  /** The scripted games, up to the first that hung. */
  readonly records: readonly GameRecord[];
  /** The short games that each try one rule of a turn. */
  readonly trials: readonly GameRecord[];
  /** Null if they could not be checked within the limits. */
  readonly typeErrors: readonly TypeFault[] | null;
  /** The instructor's tests, if they were run. */
  readonly tested?: readonly TestResult[];
}

/** A sentence, which may depend on the course's names and rules. */
export type Words = string | ((assignment: Assignment) => string);

export interface Check<Subject = Work> {
  /** What is true of a submission that passes. */
  readonly says: Words;
  /**
   * Set if this check is only a detail, whose failure costs half under partial credit. The text
   * describes the fault.
   */
  readonly detail?: Words;
  /** Whether its item cannot be inspected if this fails, so that the marker suggests no mark. */
  readonly isPrecondition?: boolean;
  /** Returns the id of a wider ruling that also covers this failure, if there is one. */
  readonly partOf?: (work: Work) => string | undefined;
  /** Whether an assignment has this check, if not all do. */
  readonly onlyIf?: (assignment: Assignment) => boolean;
  /**
   * The name of an earlier check, such as "loads" or, in another item, "die.even". If that check
   * failed, this one is skipped, since it would report the same fault.
   */
  readonly needs?: string;
  /** Returns true if the work has nothing for this check to look at. The check is then skipped. */
  readonly lacksSubject?: (work: Work) => boolean;
  /**
   * Checks of earlier items, such as "player.text", that this one relies on. If one failed, this
   * finding points to it.
   */
  readonly trusts?: readonly string[];
  /** Earlier checks that may have caused this failure. They are mentioned, but the marks are still lost. */
  readonly suspects?: readonly string[];
  /** How many of its findings to report, if more than the first. */
  readonly lists?: number;
  /** Yields a finding for each fault. The check passes if there are none. */
  readonly faults: (subject: Subject, work: Work) => Iterable<Finding>;
}

/** An item's checks, by name and in order. */
export type Checks = Readonly<Record<string, Check>>;

/** Makes checks that each look at some subjects in the work, such as every game that it played. */
export function checksOn<Subject>(
  subjectsOf: (work: Work) => readonly Subject[],
  checks: Record<string, Check<Subject>>,
): Checks {
  const onWork = (check: Check<Subject>): Check => ({
    ...check,
    lacksSubject: (work) => subjectsOf(work).length === 0,
    *faults(work) {
      for (const subject of subjectsOf(work)) yield* check.faults(subject, work);
    },
  });
  return Object.fromEntries(Object.entries(checks).map(([name, check]) => [name, onWork(check)]));
}
