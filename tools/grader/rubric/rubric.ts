// The rubric. The marker, the jest suite and the handout all take it from here.

import { printable } from "../../../internal/errors";
import type { Role } from "../run/child/protocol";
import type { Check, Checks, Finding, Work } from "./check";
import { DIE_CHECKS } from "./die";
import { DOCS_CHECKS, docsEvidence } from "./docs";
import { GAME_CHECKS, gameRemarks } from "./game";
import { METHODS_CHECKS, methodsEvidence, outputRemarks } from "./methods";
import { PLAYER_CHECKS } from "./player";
import { TURN_CHECKS, turnEvidence } from "./turn";

interface Item {
  readonly id: string;
  /** Earned in full when every check passes, and otherwise not at all. */
  readonly max: number;
  /** For "person", the marker only suggests a mark, and only once the machine's are all earned. */
  readonly decidedBy: "machine" | "person";
  /** The file that a finding is about, unless it names another. */
  readonly about: Role;
  readonly checks: Checks;
  /** Why a suggested mark was earned. */
  readonly evidence?: (work: Work) => Iterable<Finding>;
  /** Findings that cost nothing. */
  readonly remarks?: (work: Work) => Iterable<Finding>;
}

// prettier-ignore
export const RUBRIC: readonly Item[] = [
  { id: "die", max: 1, decidedBy: "machine", about: "Die", checks: DIE_CHECKS },
  { id: "player", max: 2, decidedBy: "machine", about: "Player", checks: PLAYER_CHECKS },
  { id: "game", max: 2, decidedBy: "machine", about: "SLGame", checks: GAME_CHECKS, remarks: gameRemarks },
  { id: "methods", max: 2, decidedBy: "person", about: "SLGame", checks: METHODS_CHECKS, evidence: methodsEvidence, remarks: outputRemarks },
  { id: "turn", max: 2, decidedBy: "person", about: "SLGame", checks: TURN_CHECKS, evidence: turnEvidence },
  { id: "docs", max: 1, decidedBy: "person", about: "SLGame", checks: DOCS_CHECKS, evidence: docsEvidence },
];

export interface CheckResult {
  /** Such as "player.text". */
  readonly id: string;
  readonly says: string;
  readonly status: "passed" | "failed" | "skipped";
  readonly findings: readonly Finding[];
}

export interface ItemResult extends Pick<Item, "id" | "max" | "decidedBy"> {
  /** Null behind a closed gate. */
  readonly marks: number | null;
  readonly findings: readonly Finding[];
  readonly checks: readonly CheckResult[];
}

/** The results so far, by the check's id. */
type Done = Map<string, CheckResult>;

export function applyRubric(work: Work, gate: boolean): ItemResult[] {
  const results: ItemResult[] = [];
  const done: Done = new Map();
  for (const item of RUBRIC) {
    const lost = results.some(({ decidedBy, marks }) => decidedBy === "machine" && marks === 0);
    results.push(
      gate && lost && item.decidedBy === "person" ? unmarked(item) : markItem(item, work, done),
    );
  }
  return results;
}

export function unmarked({ id, max, decidedBy, checks }: Item): ItemResult {
  const skipped = Object.entries(checks).map(([name, { says }]): CheckResult => ({
    id: `${id}.${name}`,
    says,
    status: "skipped",
    findings: [],
  }));
  return { id, max, marks: null, decidedBy, findings: [], checks: skipped };
}

function markItem(item: Item, work: Work, done: Done): ItemResult {
  const file = work.sources.roles[item.about] ?? `${item.about}.ts`;
  const placed = (findings: Iterable<Finding> = []): Finding[] =>
    [...findings].map(({ message, ...place }) => ({
      message: printable(message).slice(0, 700),
      file,
      ...place,
    }));
  const checks = Object.entries(item.checks).map(([name, check]) => {
    const isSkipped = check.needs && done.get(`${item.id}.${check.needs}`)!.status !== "passed";
    const findings = isSkipped ? [] : placed(findingsOf(check, work, done));
    const status = isSkipped ? "skipped" : findings.length > 0 ? "failed" : "passed";
    const result = { id: `${item.id}.${name}`, says: check.says, status, findings } as const;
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
  const proviso = cause ? [pointTo(cause, "This is not charged again for")] : [];
  const reasons =
    faults.size > 0 ? [...faults.values()] : placed([...(item.evidence?.(work) ?? []), ...proviso]);
  const { id, max, decidedBy } = item;
  return {
    id,
    max,
    marks: faults.size > 0 ? 0 : max,
    decidedBy,
    findings: [...reasons, ...placed(item.remarks?.(work))],
    checks,
  };
}

/** Returns a check's first findings or, if they follow from an earlier fault, a pointer to that. */
function findingsOf({ faults, lists, trusts = [] }: Check, work: Work, done: Done): Finding[] {
  const findings: Finding[] = [];
  for (const finding of faults(work, work)) if (findings.push(finding) === 1 && !lists) break;
  const cause = causeOf(trusts, done);
  if (cause && findings.length > 0) return [pointTo(cause, "This cannot be judged, because of")];
  const more = findings.splice(lists ?? 1).length;
  return more > 0 ? [...findings, { message: `${more} more are like those above` }] : findings;
}

function causeOf(ids: readonly string[], done: Done): CheckResult | undefined {
  return ids.map((id) => done.get(id)).find((result) => result?.status === "failed");
}

function pointTo({ id, findings }: CheckResult, opening: string): Finding {
  return { ...findings[0], message: `${opening} the finding under "${id.split(".")[0]}".` };
}
