// A result as the steps of the starter's README, each with the first thing that is wrong in it.

import { printable } from "../../../internal/errors";
import { listed } from "../../lists";
import { attentionIn, type Result, textsOf } from "../result";
import type { Finding } from "../rubric/check";
import { awaitsPerson, type CheckResult } from "../rubric/rubric";
import type { Role } from "../run/child/protocol";
import type { Sources } from "../sources";
import { citedLine, findingText } from "./text";

interface Step {
  /** The name of its test file. */
  readonly name: string;
  /** The file that the student writes in this step and, if the step is only one function, its name. */
  readonly writes?: [Role, string?];
  /** The ids of the checks that must pass. */
  readonly checks: RegExp;
}

export const STEPS: readonly Step[] = [
  { name: "step1-Die", writes: ["Die"], checks: /^die\./ },
  { name: "step2-Player", writes: ["Player"], checks: /^player\./ },
  {
    name: "step3-setup",
    writes: ["SLGame", "main"],
    checks: /^(die\.|player\.|game\.(runs|types)|methods\.(?!plays|positions))/,
  },
  {
    name: "step4-turn",
    writes: ["SLGame"],
    checks: /^(die\.|player\.|game\.(runs|types)|turn\.(?!stops|followed))/,
  },
  { name: "step5-game", writes: ["SLGame"], checks: /^(die|player|game|methods|turn)\./ },
  { name: "step6-comments", checks: /^docs\./ },
];

/** Returns each step's failure message, or "" if it passes. The gate must not have been applied to the result. */
export function stepFailures(result: Result, sources: Sources): string[] {
  // The compiler's words often explain a finding.
  const typeError = textsOf(result, "type error").slice(0, 1);
  return STEPS.map((step) => {
    if (result.status === "error")
      return `Your work could not be marked: ${attentionIn(result)[0]}.`;
    const fault = faultIn(step, result, sources);
    if (!fault) return "";
    const code = citedLine(sources, fault);
    const lines = code && !PLACEHOLDER.test(code) ? [`    ${printable(code)}`] : [];
    return [findingText(fault), ...lines, ...typeError.map((note) => `Note: ${note}`)].join("\n");
  });
}

/** Lists the notes that cost nothing here, but stop npm start or the instructor's tests. */
export function warningsIn(result: Result): string[] {
  return textsOf(result, "warning", "type error");
}

/** Says the one thing that a student should do now. */
export function nextStep(result: Result, sources: Sources): string {
  const failure = stepFailures(result, sources).find(Boolean);
  if (failure) return `Next: ${failure.split("\n")[0]}`;
  const [warning] = warningsIn(result);
  if (warning) return `Next: fix this: ${warning}`;
  const own = result.items.filter(awaitsPerson).map(({ id }) => id);
  const check = own.length > 0 ? `check ${listed(own)} yourself, as MARKING.md says, and ` : "";
  return `Next: ${check}hand in Die.ts, Player.ts and SLGame.ts, with any other file that you wrote.`;
}

function faultIn(
  { writes, checks }: Step,
  { items }: Result,
  sources: Sources,
): Finding | undefined {
  const all = items.flatMap((item) => item.checks);
  const own = all.filter(({ id }) => checks.test(id));
  const isFailed = ({ status }: CheckResult): boolean => status === "failed";
  // A check is skipped only because another has failed.
  const isSkipped = own.some(({ status }) => status === "skipped");
  const failed = own.find(isFailed) ?? (isSkipped ? all.find(isFailed) : undefined);
  if (!failed && own.length > 0) return undefined;
  return (writes && unwritten(sources, ...writes)) ?? failed?.findings[0];
}

const PLACEHOLDER = /^\s*throw new Error\("(Write ([\w.]+)\(\): .*)"\)/;

/** Finds the skeleton's first placeholder that is still in a file, or the one in a named function. */
function unwritten({ files, roles }: Sources, role: Role, only?: string): Finding | undefined {
  const file = roles[role];
  for (const [i, line] of (files.get(file ?? "")?.split("\n") ?? []).entries()) {
    const [, message, name] = PLACEHOLDER.exec(line) ?? [];
    if (message && name === (only ?? name)) return { message, file, line: i + 1 };
  }
  return undefined;
}
