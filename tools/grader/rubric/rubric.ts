// The rubric. The marker, the jest suite and the handout all take it from here.

import { printable } from "../../../internal/errors";
import type { Check, Fault, Finding, Work } from "./check";
import { DIE_CHECKS } from "./die";
import { DOCS_CHECKS, docsEvidence } from "./docs";
import { GAME_CHECKS, gameRemarks } from "./game";
import { METHODS_CHECKS, methodsEvidence, outputRemarks } from "./methods";
import { PLAYER_CHECKS } from "./player";
import { TURN_CHECKS, turnEvidence } from "./turn";
import type { Role } from "../run/child/protocol";

interface Item {
  readonly id: string;
  /** Earned in full when every check passes, and otherwise not at all. */
  readonly max: number;
  /** For "person", the marker only suggests a mark, and only once the machine's are all earned. */
  readonly decidedBy: "machine" | "person";
  /** The file that a finding is about, unless it names another. */
  readonly about: Role;
  readonly checks: readonly Check[];
  /** Why a suggested mark was earned. */
  readonly evidence?: (work: Work) => Finding[];
  /** Findings that cost nothing. */
  readonly remarks?: (work: Work) => Finding[];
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

export function applyRubric(work: Work, gate: boolean): ItemResult[] {
  const results: ItemResult[] = [];
  for (const item of RUBRIC) {
    const lost = results.some(({ decidedBy, marks }) => decidedBy === "machine" && marks === 0);
    results.push(
      gate && lost && item.decidedBy === "person" ? unmarked(item) : markItem(item, work),
    );
  }
  return results;
}

export function unmarked({ id, max, decidedBy, checks }: Item): ItemResult {
  return { id, max, marks: null, decidedBy, findings: [], checks: checks.map(skipped) };
}

function skipped({ says }: Check): CheckResult {
  return { says, status: "skipped", findings: [] };
}

function markItem(item: Item, work: Work): ItemResult {
  const file = work.sources.roles[item.about] ?? `${item.about}.ts`;
  let blocked = false;
  const checks = item.checks.map((check): CheckResult => {
    if (blocked) return skipped(check);
    const findings = findingsOf(check.fault(work), file);
    blocked = findings.length > 0 && check.needed === true;
    return { says: check.says, status: findings.length > 0 ? "failed" : "passed", findings };
  });
  const faults = checks.flatMap((check) => check.findings);
  const reasons = faults.length > 0 ? faults : findingsOf(item.evidence?.(work), file);
  const findings = [...reasons, ...findingsOf(item.remarks?.(work), file)];
  const { id, max, decidedBy } = item;
  return { id, max, marks: faults.length > 0 ? 0 : max, decidedBy, findings, checks };
}

function findingsOf(fault: Fault, file: string): Finding[] {
  if (!fault) return [];
  return [fault]
    .flat()
    .map((one) => (typeof one === "string" ? { message: one } : one))
    .map((finding) => ({ file, ...finding }))
    .map(({ message, ...place }) => ({ message: printable(message).slice(0, 700), ...place }));
}
