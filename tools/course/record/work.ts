// Works out a student's current work, and writes it to work/, where it can be run or compared.

import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { withLegalPaths } from "../../files/names";
import { put, remove } from "../../files/save";
import { hash } from "../../hash";
import { runnableFiles } from "../../marker/runnable";
import { type Choice, currentWork, type CurrentWork, type OpenedUpload } from "../work/current";
import type { WorkFiles } from "../work/files";
import { codeHash, ownCode } from "../work/hashes";
import { inOrder } from "../work/order";
import { versionsIn, withOnlyVersion } from "../work/versions";
import { type Answer, isAboutWork } from "./answers";
import { authorOf, inForce } from "./history";
import { fromSaved, type SavedUpload } from "./uploads";

const RUNNABLE = {
  compilerOptions: { target: "es2023", module: "commonjs", rootDir: "." },
  "ts-node": { transpileOnly: true },
};

/** Holds a fingerprint of what work/ was made from. */
const STAMP = ".made-from";

export function opened(uploads: readonly SavedUpload[]): OpenedUpload[] {
  return uploads.map((one) => ({ ...one, sources: fromSaved(one.read().sources) }));
}

/** Applies a student's answers about which work counts. Two answers that disagree become a question. */
export function workOf(
  uploads: readonly SavedUpload[],
  answers: readonly Answer[] = [],
): CurrentWork {
  const said = inForce(answers.filter(isAboutWork));
  const choices = said.map(({ upload, over, files }): Choice => ({ stands: upload, over, files }));
  const all = opened(uploads);
  const works = choices.map((choice) => currentWork(all, choice));
  if (new Set(works.map(({ sources }) => codeHash(sources))).size < 2)
    return works.at(-1) ?? currentWork(all);
  const work = currentWork(all);
  const numbers = said.map(({ upload }) => `${numberOf(upload, uploads)}`);
  const text = `two answers clash, by ${said.map(authorOf).join(" and by ")}`;
  const question = work.question ?? { about: "order", choices: [...new Set(numbers)] };
  return { ...work, question: { ...question, text } };
}

/** Lists every version of the work that could have been current at some time, latest first. */
export function pastWork(uploads: readonly SavedUpload[]): WorkFiles[] {
  const all = opened(uploads);
  const stages = [all, inOrder(all).flat()].flatMap((order) =>
    order.map((_, i) => currentWork(order.slice(0, i + 1)).sources).reverse(),
  );
  return stages.flatMap((one) => [
    one,
    ...versionsIn(one).map(({ files }) => withOnlyVersion(files, one)),
  ]);
}

/** Uploads are numbered from 1, in their order. */
function numberOf(id: string, uploads: readonly SavedUpload[]): number {
  return 1 + inOrder(uploads).findIndex((same) => same.some((one) => one.id === id));
}

/** Gives the text of a student's own code by its repaired name, so that two uploads can be compared. */
export function ownTexts(sources: WorkFiles): Map<string, string> {
  const roles = new Map(Object.entries(sources.roles).map(([role, path]) => [path, `${role}.ts`]));
  const texts = new Map<string, string>();
  for (const path of ownCode(sources)) {
    const name = roles.get(path) ?? posix.basename(path);
    texts.set(texts.has(name) ? path : name, sources.files.get(path)!);
  }
  return texts;
}

/** Writes the work/ folder, unless it is already complete and was made from the same files. */
export function saveWork(folder: string, sources: WorkFiles, boardText: string): void {
  const files = withLegalPaths(
    runnableFiles(sources, boardText).set("tsconfig.json", JSON.stringify(RUNNABLE)),
  );
  const stamp = hash([...files]);
  files.set(STAMP, stamp);
  const isWhole = [...files.keys()].every((path) => existsSync(join(folder, path)));
  if (isWhole && readFileSync(join(folder, STAMP), "utf8") === stamp) return;
  remove(folder);
  // The stamp is written last, so that a half-written folder is written again.
  for (const [path, text] of files) put(join(folder, path), text);
}
