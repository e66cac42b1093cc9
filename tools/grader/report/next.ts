// The one thing that a student should do now, in the order of the steps in the starter's README.

import { printable } from "../../../internal/errors";
import { listed } from "../../lists";
import type { Sources } from "../collect/sources";
import { FOR_TESTS } from "../notes";
import type { Result } from "../result";
import { awaitsPerson, type CheckResult } from "../rubric/rubric";
import type { Role } from "../run/child/protocol";

export function nextStep(result: Result, sources: Sources): string {
  const [step] = steps(result, sources);
  return printable(`Next: ${step}`);
}

function* steps({ status, items, notes, attention }: Result, sources: Sources): Iterable<string> {
  if (status === "error") yield `tell your instructor that ${attention[0]}.`;
  const failed = items.flatMap(({ checks }) => checks).filter((check) => check.status === "failed");
  const failing = (id: RegExp): string[] => failed.filter((check) => id.test(check.id)).map(fix);

  yield* unwritten(sources, "Die");
  yield* failing(/^die\./);
  yield* unwritten(sources, "Player");
  yield* failing(/^player\./);
  yield* unwritten(sources, "SLGame", "main");
  yield* failing(/^game\.types/);
  yield* unwritten(sources, "SLGame");
  yield* failing(/^game\.runs/);
  const hasWinnerLine = [...sources.files].some(
    ([path, text]) => /\.ts$/i.test(path) && /["'`]\W*winner/i.test(text),
  );
  if (failing(/^game\.winner/).length > 0 && !hasWinnerLine)
    yield "play the whole game and print the WINNER line, as step 5 in README.md says.";
  yield* failing(/^game\./);
  if (notes.some((note) => note.startsWith("type error")))
    yield 'fix the first type error under "Notes", which stops npm start.';
  yield* failing(/./);
  for (const note of notes) if (note.includes(FOR_TESTS)) yield `fix this: ${note}.`;

  const own = items.filter(awaitsPerson).map(({ id }) => id);
  const check = own.length > 0 ? `check ${listed(own)} yourself, as MARKING.md says, and ` : "";
  yield `${check}hand in Die.ts, Player.ts and SLGame.ts, with any other file that you wrote.`;
}

/** Finds the skeleton's placeholders that are still in a file, or only the one in a named function. */
function* unwritten({ files, roles }: Sources, role: Role, only?: string): Iterable<string> {
  const lines = files.get(roles[role] ?? "")?.split("\n") ?? [];
  for (const [i, line] of lines.entries()) {
    const [, name, task] = /^\s*throw new Error\("Write ([\w.]+)\(\): (.*)"\)/.exec(line) ?? [];
    if (name && name === (only ?? name))
      yield `write ${name}() in ${roles[role]}, in place of line ${i + 1}: ${task}`;
  }
}

function fix({ id, says, findings: [first] }: CheckResult): string {
  const place = `${first!.file}${first!.line ? `, line ${first!.line}` : ""}`;
  return `fix the fault listed under "${id.split(".")[0]}", in ${place}. The check is: ${says}.`;
}
