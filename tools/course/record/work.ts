// A student's work as it stands, and work/, the copy of it that can be run or compared.

import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { withLegalPaths } from "../../files/names";
import { put, remove } from "../../files/save";
import { hash } from "../../hash";
import { isProvided, isStarterFile } from "../../marker/provided";
import { runnableFiles } from "../../marker/runnable";
import { isSource, type Sources } from "../../marker/sources";
import { inOrder } from "../work/order";
import { keeping, rivalsIn } from "../work/rivals";
import { type Choice, type OpenedUpload, standingWork, type Work } from "../work/standing";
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

/** Works out what stands under a student's answers. Two that differ leave a question. */
export function workOf(uploads: readonly SavedUpload[], answers: readonly Answer[] = []): Work {
  const said = inForce(answers.filter(isAboutWork));
  const choices = said.map(({ upload, over, files }): Choice => ({ stands: upload, over, files }));
  const all = opened(uploads);
  const works = choices.map((choice) => standingWork(all, choice));
  if (new Set(works.map(({ sources }) => workFingerprint(sources))).size < 2)
    return works.at(-1) ?? standingWork(all);
  const work = standingWork(all);
  const numbers = said.map(({ upload }) => `${numberOf(upload, uploads)}`);
  const text = `two answers clash, by ${said.map(authorOf).join(" and by ")}`;
  const question = work.question ?? { about: "order", choices: [...new Set(numbers)] };
  return { ...work, question: { ...question, text } };
}

/** Lists all the work that could have stood after each upload, the latest first. */
export function pastWork(uploads: readonly SavedUpload[]): Sources[] {
  const all = opened(uploads);
  const stages = [all, inOrder(all).flat()].flatMap((order) =>
    order.map((_, i) => standingWork(order.slice(0, i + 1)).sources).reverse(),
  );
  return stages.flatMap((one) => [one, ...rivalsIn(one).map(({ files }) => keeping(files, one))]);
}

/** Uploads are numbered from 1, in their order. */
function numberOf(id: string, uploads: readonly SavedUpload[]): number {
  return 1 + inOrder(uploads).findIndex((same) => same.some((one) => one.id === id));
}

/** Lists the code that a student wrote: the three files, the game first, and any modules of their own. */
export function ownCode({ roles, files }: Pick<Sources, "files" | "roles">): string[] {
  const others = [...files.keys()].filter(
    (path) => isSource(path) && !isProvided(path) && !isStarterFile(path),
  );
  return [...new Set([roles.SLGame, roles.Player, roles.Die, ...others])].filter(
    (path) => path !== undefined,
  );
}

/** Gives the text of a student's own code by its repaired name, so that two uploads can be compared. */
export function ownTexts(sources: Sources): Map<string, string> {
  const roles = new Map(Object.entries(sources.roles).map(([role, path]) => [path, `${role}.ts`]));
  const texts = new Map<string, string>();
  for (const path of ownCode(sources)) {
    const name = roles.get(path) ?? posix.basename(path);
    texts.set(texts.has(name) ? path : name, sources.files.get(path)!);
  }
  return texts;
}

/** What a decision is made on. The same files, uploaded again under other names, are the same work. */
export function workFingerprint(sources: Sources): string {
  const texts = ownCode(sources).map((path) => sources.files.get(path)!.replaceAll("\r\n", "\n"));
  return hash([texts.sort(), sources.isMarkable || [sources.packed]]);
}

/** Writes work/ unless it is whole and was made from the same files. */
export function saveWork(folder: string, sources: Sources, boardText: string): void {
  const files = withLegalPaths(
    runnableFiles(sources, boardText).set("tsconfig.json", JSON.stringify(RUNNABLE)),
  );
  const stamp = hash([...files]);
  files.set(STAMP, stamp);
  const isWhole = [...files.keys()].every((path) => existsSync(join(folder, path)));
  if (isWhole && readFileSync(join(folder, STAMP), "utf8") === stamp) return;
  remove(folder);
  // The stamp is the last, so a folder that was cut short is made again.
  for (const [path, text] of files) put(join(folder, path), text);
}
