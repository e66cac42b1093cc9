// The rubric. The marker, the jest suite and the handout all take it from here.

import { printable } from "../../../internal/errors";
import type { Assignment, ItemId } from "../assignment";
import type { Role } from "../run/child/protocol";
import type { Check, Checks, Finding, Words, Work } from "./check";
import { DIE_CHECKS } from "./die";
import { DOCS_CHECKS, docsEvidence } from "./docs";
import { GAME_CHECKS, gameRemarks } from "./game";
import { METHODS_CHECKS, methodsEvidence, outputRemarks } from "./methods";
import { PLAYER_CHECKS } from "./player";
import { explainUncalled } from "./stopReasons";
import { testChecks, testRemarks } from "./tests";
import { TURN_CHECKS, turnEvidence } from "./turn";

interface Item {
  readonly id: string;
  /** For "person", the marker only suggests a mark. */
  readonly decidedBy: "machine" | "person";
  /** The file that a finding is about, unless it names another. */
  readonly about: Role;
  readonly checks: Checks;
  /** Only for an item that the course adds, which has no checks: what a person is to look for. */
  readonly says?: string;
  /** How many details may be wrong in an item that earns half, if not all. */
  readonly mostDetails?: number;
  /** Why a suggested mark was earned. */
  readonly evidence?: (work: Work) => Iterable<Finding>;
  /** Findings that cost nothing. It is given the ids of the checks that failed, in every item. */
  readonly remarks?: (work: Work, failed: readonly string[]) => Iterable<Finding>;
}

// prettier-ignore
const ITEMS: readonly (Item & { id: ItemId })[] = [
  { id: "die", decidedBy: "machine", about: "Die", checks: DIE_CHECKS },
  { id: "player", decidedBy: "machine", about: "Player", checks: PLAYER_CHECKS },
  { id: "game", decidedBy: "machine", about: "SLGame", checks: GAME_CHECKS, remarks: gameRemarks },
  { id: "methods", decidedBy: "person", about: "SLGame", checks: METHODS_CHECKS, evidence: methodsEvidence, remarks: outputRemarks },
  { id: "turn", decidedBy: "person", about: "SLGame", checks: TURN_CHECKS, mostDetails: 1, evidence: turnEvidence },
  { id: "docs", decidedBy: "person", about: "SLGame", checks: DOCS_CHECKS, evidence: docsEvidence },
  { id: "tests", decidedBy: "machine", about: "SLGame", checks: {}, remarks: testRemarks },
];

type WordedCheck = Check & { readonly says: string; readonly detail?: string };

/** An item as one assignment has it. */
interface RubricItem extends Item {
  readonly max: number;
  readonly checks: Readonly<Record<string, WordedCheck>>;
}

/** Returns the items and checks that an assignment has, with their maxima and in its words. */
export function rubricFor(assignment: Assignment): RubricItem[] {
  const usual = ITEMS.filter(({ id }) => assignment.marks[id] > 0).map((item) => ({
    ...item,
    max: assignment.marks[item.id],
    checks: worded(item.checks, assignment),
  }));
  const added = assignment.items.map((item): RubricItem => ({
    ...item,
    decidedBy: "person",
    about: "SLGame",
    checks: {},
  }));
  return [...usual, ...added];
}

function worded(checks: Checks, assignment: Assignment): RubricItem["checks"] {
  const inWords = (words: Words): string => (typeof words === "string" ? words : words(assignment));
  const entries = Object.entries(checks)
    .filter(([, { onlyIf }]) => onlyIf?.(assignment) ?? true)
    .map(([name, { says, detail, ...check }]) => [
      name,
      { ...check, says: inWords(says), detail: detail && inWords(detail) },
    ]);
  return Object.fromEntries(entries);
}

export interface CheckResult {
  /** Such as "player.text". */
  readonly id: string;
  readonly says: string;
  readonly status: "passed" | "failed" | "skipped";
  readonly findings: readonly Finding[];
  /** If it failed: what its item would earn with no other fault. An instructor's test has none. */
  readonly worth?: number;
  /** If it failed: the id of a wider ruling that covers it, where it has none of its own. */
  readonly partOf?: string;
}

export interface ItemResult extends Pick<Item, "id" | "decidedBy" | "says"> {
  readonly max: number;
  /** Null if the gate holds it back, the marker cannot inspect it, or the instructor's tests were not run. */
  readonly marks: number | null;
  readonly isHeldBack?: boolean;
  readonly findings: readonly Finding[];
  readonly checks: readonly CheckResult[];
}

/** The results of the checks run so far, by id. */
type Done = Map<string, CheckResult>;

/** Tells whether an item's 0 closes the gate. */
export function isGating({ id, decidedBy }: Pick<Item, "id" | "decidedBy">): boolean {
  return decidedBy === "machine" && id !== "tests";
}

/** Tells whether an item is one that the course added, and is waiting for a person's mark. */
export function awaitsPerson({ says, isHeldBack }: ItemResult): boolean {
  return says !== undefined && !isHeldBack;
}

/** Marks every item, whatever the gate. */
export function applyRubric(work: Work): ItemResult[] {
  const done: Done = new Map();
  const rubric = rubricFor(work.assignment);
  const results = rubric.map((item) => {
    if (item.says || (item.id === "tests" && !work.tested)) return unmarked(item);
    const checks = item.id === "tests" ? worded(testChecks(work), work.assignment) : item.checks;
    return markItem({ ...item, checks }, work, done);
  });
  const failed = [...done.values()].filter(({ status }) => status === "failed").map(({ id }) => id);
  return results.map((result, i) => {
    const remarks = placedIn(rubric[i]!, work, rubric[i]!.remarks?.(work, failed));
    return { ...result, findings: [...result.findings, ...remarks] };
  });
}

/** Gives each finding a file, and makes its message safe to show. */
function placedIn({ about }: Item, work: Work, findings: Iterable<Finding> = []): Finding[] {
  const usual = work.sources.roles[about] ?? `${about}.ts`;
  return [...findings].map(({ message, file = usual, line }) => ({
    message: printable(explainUncalled(message)).slice(0, 800),
    file,
    line,
  }));
}

export function unmarked({ id, max, decidedBy, checks, says }: RubricItem): ItemResult {
  const skipped = Object.entries(checks).map(([name, { says }]): CheckResult => ({
    id: `${id}.${name}`,
    says,
    status: "skipped",
    findings: [],
  }));
  return { id, max, marks: null, decidedBy, says, findings: [], checks: skipped };
}

function markItem(item: RubricItem, work: Work, done: Done): ItemResult {
  const { id, max, decidedBy } = item;
  const placed = (findings?: Iterable<Finding>): Finding[] => placedIn(item, work, findings);
  const marksFor = (failed: Check[]): number =>
    Math.round(100 * max * shareOf(item, failed, work.assignment)) / 100;
  const failed: Check[] = [];
  const checks = Object.entries(item.checks).map(([name, check]) => {
    const isSkipped =
      (check.needs &&
        (done.get(`${id}.${check.needs}`) ?? done.get(check.needs))?.status !== "passed") ||
      check.lacksSubject?.(work);
    const findings = isSkipped ? undefined : findingsOf(check, work, done);
    const status = statusOf(findings);
    if (status === "failed") failed.push(check);
    const result = {
      id: `${id}.${name}`,
      says: check.says,
      status,
      findings: placed(findings),
      worth: status === "failed" && id !== "tests" ? marksFor([check]) : undefined,
      partOf: status === "failed" ? check.partOf?.(work) : undefined,
    } as const;
    done.set(result.id, result);
    return result;
  });
  const faults = new Map(
    checks.flatMap(({ findings }) => findings).map((one) => [JSON.stringify(one), one]),
  );
  const cause = causeOf(
    Object.values(item.checks).flatMap(({ trusts = [] }) => trusts),
    done,
  );
  const reasons =
    failed.length > 0
      ? [...faults.values()]
      : placed(
          cause
            ? [pointTo(cause, "No marks are lost here. What looks wrong comes from")]
            : item.evidence?.(work),
        );
  const marks = failed.some(({ isPrecondition }) => isPrecondition) ? null : marksFor(failed);
  return { id, max, marks, decidedBy, findings: reasons, checks };
}

function statusOf(findings: readonly Finding[] | undefined): CheckResult["status"] {
  if (!findings) return "skipped";
  return findings.length > 0 ? "failed" : "passed";
}

function shareOf(
  { id, checks, mostDetails = Infinity }: Item,
  failed: Check[],
  { partialCredit }: Assignment,
): number {
  if (failed.length === 0) return 1;
  if (id === "tests") return 1 - failed.length / Object.keys(checks).length;
  const areDetails = failed.length <= mostDetails && failed.every(({ detail }) => detail);
  return partialCredit && areDetails ? 0.5 : 0;
}

/**
 * Returns a check's first findings. If they follow from an earlier fault, it returns a pointer to that
 * fault instead, and under partial credit the check counts as skipped.
 */
function findingsOf(
  { faults, lists, trusts = [], suspects = [] }: Check,
  work: Work,
  done: Done,
): Finding[] | undefined {
  const findings: Finding[] = [];
  for (const finding of faults(work, work)) {
    findings.push(finding);
    if (!lists) break;
  }
  const cause = causeOf(trusts, done);
  if (cause && findings.length > 0)
    return work.assignment.partialCredit
      ? undefined
      : [pointTo(cause, "This fails, most likely because of")];
  const suspect = causeOf(suspects, done);
  if (suspect && findings[0]) return [findings[0], pointTo(suspect, "The cause may be")];
  const more = findings.splice(lists ?? 1).length;
  return more > 0 ? [...findings, { message: `and ${more} more like those above` }] : findings;
}

function causeOf(ids: readonly string[], done: Done): CheckResult | undefined {
  return ids.map((id) => done.get(id)).find((result) => result?.status === "failed");
}

function pointTo({ id, findings }: CheckResult, opening: string): Finding {
  return {
    ...findings[0],
    message: `${opening} the finding under "${id.split(".")[0]}".`,
  };
}
