// The files that `snakes grade` writes. It overwrites only its own earlier reports, and backs those up.

import { accessSync, constants, existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { printable } from "../../../internal/errors";
import type { ClassResult } from "../../course/record/students";
import { unusedName } from "../../files/names";
import { outsideFolder, readOld, requireNew, save, saveWithBackup } from "../../files/save";
import { gradescope } from "../../marker/report/gradescope";
import { feedback, forStudent } from "../../marker/report/text";
import { csv } from "./formats";

export interface OutputOptions {
  csv?: string;
  feedback?: string;
  gradescope?: string;
}

interface Output {
  path: string;
  /** Matches an earlier report of this kind, so that no other file is overwritten. */
  signature?: RegExp;
  /** Where an earlier version is kept, if not beside it. */
  keptAs?: string;
  render: (results: readonly ClassResult[]) => string;
}

/** Throws, before any marking, unless each report on these students can be written. */
export function checkOutputs(students: readonly { id: string }[], options: OutputOptions): void {
  outputsFor(students, options).forEach(requireWritable);
}

/** Writes the reports, and returns whether all of them could be written. */
export function writeOutputs(results: readonly ClassResult[], options: OutputOptions): boolean {
  return outputsFor(results, options)
    .map((output) => write(output, results, output.path !== options.gradescope))
    .every(Boolean);
}

function outputsFor(submissions: readonly { id: string }[], options: OutputOptions): Output[] {
  const outputs: Output[] = [];
  if (options.csv)
    outputs.push({ path: options.csv, signature: /^\ufeff?"?id\W+lms_id\W+status/, render: csv });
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
    const taken = new Set<string>();
    submissions.forEach(({ id }, i) => {
      const path = join(options.feedback!, unusedName(id, taken, ".txt"));
      outputs.push({
        path,
        keptAs: outsideFolder(path),
        render: (all) => feedback(forStudent(all[i]!)),
      });
    });
  }
  if (new Set(outputs.map(({ path }) => resolve(path))).size < outputs.length) {
    throw new Error("two reports would be written to one file; give each its own name");
  }
  return outputs;
}

function write(
  { path, render, keptAs }: Output,
  results: readonly ClassResult[],
  mayHoldEdits: boolean,
): boolean {
  try {
    const backup = mayHoldEdits
      ? saveWithBackup(path, render(results), keptAs)
      : save(path, render(results));
    if (backup)
      console.error(printable(`Note: ${path} has changed; the old one is kept as ${backup}.`));
    return true;
  } catch (error) {
    const reason = (error as Error).message.replace(`${path}: `, "");
    console.error(printable(`${path}: it could not be written: ${reason}`));
    return false;
  }
}

function requireWritable({ path, signature }: Output): void {
  if (!existsSync(path)) return requireNew(path);
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Error(`${path}: it is a folder; name a file`);
  if (stats.size > 0 && signature && !signature.test(`${readOld(path)}`)) {
    throw new Error(`${path}: it exists and is not a report of this marker; choose another name`);
  }
  accessSync(path, constants.W_OK);
}
