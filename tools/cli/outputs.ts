// The files that `snakes grade` writes. It replaces only its own earlier reports.

import { accessSync, constants, existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Submission } from "../grader/collect/find";
import type { Result } from "../grader/mark";
import { csv, feedback, gradescope } from "../grader/report/text";
import { requireNew, save } from "../saving";

export interface OutputOptions {
  csv?: string;
  feedback?: string;
  gradescope?: string;
}

interface Output {
  path: string;
  /** How an earlier report of this kind can be told from any other file. */
  signature: RegExp;
  render: (results: readonly Result[]) => string;
}

/** Checks, before any marking, that each report can be written; returns what writes them. */
export function planOutputs(
  submissions: readonly Submission[],
  options: OutputOptions,
): (results: readonly Result[]) => void {
  const outputs: Output[] = [];
  if (options.csv)
    outputs.push({ path: options.csv, signature: /^\ufeff?id,lms_id,status,/, render: csv });
  if (options.gradescope) {
    if (submissions.length > 1) {
      throw new Error(
        `--gradescope is for one submission, but there are ${submissions.length}; if they are all one student's, add --single`,
      );
    }
    outputs.push({
      path: options.gradescope,
      signature: /^\s*\{\s*"(score|tests|output|output_format)"\s*:/,
      render: ([one]) => gradescope(one!),
    });
  }
  if (options.feedback) {
    fileNames(submissions).forEach((name, i) =>
      outputs.push({
        path: join(options.feedback!, name),
        signature: /^Marks for /,
        render: (all) => feedback(all[i]!),
      }),
    );
  }
  if (new Set(outputs.map(({ path }) => resolve(path))).size < outputs.length) {
    throw new Error("two reports would be written to one file; give each its own name");
  }
  outputs.forEach(requireWritable);
  return (results) => outputs.forEach(({ path, render }) => save(path, render(results)));
}

function requireWritable({ path, signature }: Output): void {
  if (!existsSync(path)) return requireNew(path);
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Error(`${path}: it is a folder; name a file`);
  if (stats.size > 0 && !signature.test(readFileSync(path, "utf8"))) {
    throw new Error(`${path}: it exists and is not a report of this marker; choose another name`);
  }
  accessSync(path, constants.W_OK);
}

/** Gives each student a file name that is safe, and distinct even where case is ignored. */
function fileNames(submissions: readonly Submission[]): string[] {
  const taken = new Set<string>();
  return submissions.map(({ id }) => {
    const base = id.replace(/[^\p{L}\p{M}\p{N} ()'.,+=_-]|^\./gu, "_").slice(0, 60);
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
    taken.add(name.toLowerCase());
    return `${name}.txt`;
  });
}
