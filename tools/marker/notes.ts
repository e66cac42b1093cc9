// What the marker says about a submission, beside its marks.

import { ownFile } from "../home";
import { listed } from "../lists";
import { hashIgnoringSpacing, isProvided, isStarterFile, PROVIDED } from "./provided";
import { type Note, notesOf } from "./result";
import type { Work } from "./rubric/check";
import type { ItemResult } from "./rubric/rubric";
import { plainName } from "./run/child/loader";
import { type Observed, ROLES, type Stop } from "./run/child/protocol";
import type { Compiled, TypeFault } from "./run/compiler/protocol";
import { isSource, lacksFile, roleOf, type Sources, stem } from "./sources";

const MOST_TYPE_ERRORS = 3;
const MOST_FILES = 5;
const OTHER_CODE = /\.([cm]?jsx?|[cm]ts|tsx|py|java)$/i;

/** Says what a person should look at in work that was marked. */
export function* attentionTo({ sources, observed, tested = [] }: Work): Iterable<string> {
  const missing = ROLES.filter((role) => !sources.roles[role]).map((role) => `${role}.ts`);
  if (missing.length > 0) yield `found no ${listed(missing, "or")}`;
  if (wasStopped(observed, "timeout")) yield "it was stopped at the time limit";
  if (wasStopped(observed, "memory")) yield "it was stopped at the limit on memory";
  const refused = [...Object.values(observed), ...tested].find((one) => one?.refused)?.refused;
  if (refused) yield `it asks for ${refused}, which is not provided when work is marked`;
}

/** Names the student's own code that was not marked. If one of the three is missing, any file may be it. */
export function* unusedFiles(sources: Sources, { outlines }: Compiled): Iterable<string> {
  // Other copies of the three files need no note: they are identical, older, or were asked about.
  const all = [...sources.files.keys(), ...sources.others];
  const isCompiled = (path: string): boolean =>
    sources.files.has(path.replace(/\.js$/, ".ts")) && !isSource(path);
  const isCode = (path: string): boolean =>
    (isSource(path) || OTHER_CODE.test(path)) && !roleOf(path) && !isCompiled(path);
  const own = lacksFile(sources) ? all : all.filter(isCode);
  const unused = own.filter((path) => !outlines[path] && !isProvided(path) && !isStarterFile(path));
  if (unused.length === 0) return;
  const more = unused.length > MOST_FILES ? ` and ${unused.length - MOST_FILES} more` : "";
  yield `did not use ${unused.sort().slice(0, MOST_FILES).join(", ")}${more}; only Die.ts, Player.ts, SLGame.ts and the .ts files that they import are marked`;
}

/** Lists what the marker forgave, but may not work on the student's machine. */
export function* loosePaths({ observed }: Work, { looseImports }: Compiled): Iterable<string> {
  const path = Object.values(observed).find((one) => one?.looseBoardPath)?.looseBoardPath;
  const all = [
    ...looseImports,
    ...(path ? [`the game reads "${path}", which was taken to mean boardConfig.txt`] : []),
  ];
  for (const one of all)
    yield `${one}; that costs nothing, but check its folder and its capitals, or npm start may stop`;
}

export function wasStopped(observed: Observed, cause: Stop["cause"]): boolean {
  return Object.values(observed).some((outcome) => outcome?.stop?.cause === cause);
}

export function* replacedFiles(
  { files, provided }: Sources,
  { outlines }: Compiled,
): Iterable<string> {
  for (const name of PROVIDED) {
    const [path, text] =
      [...files].find(([path]) => isSource(path) && stem(path) === stem(name) && !outlines[path]) ??
      [];
    if (text === undefined || provided?.includes(path!)) continue;
    if (hashIgnoringSpacing(text) === hashIgnoringSpacing(ownFile(name))) continue;
    yield `used the provided ${name} in place of ${path}, which differs`;
  }
}

const FOR_TESTS = "so the instructor's tests cannot call it";
const ASSIGNED = {
  Die: ["getFaceUp"],
  Player: ["setName", "getName", "setSymbol", "getSymbol", "setPosition", "getPosition"],
};

/** Warns of spellings and missing exports that the marker accepts but an instructor's tests would not. */
export function* notesForTests(
  { roles }: Sources,
  { modules, outlines }: Compiled,
): Iterable<string> {
  for (const role of ["Die", "Player"] as const) {
    const names = outlines[roles[role] ?? ""]?.scopes.flatMap(({ name }) => name ?? []) ?? [];
    for (const assigned of ASSIGNED[role].filter((name) => !names.includes(name))) {
      const own = names.find((name) => plainName(name) === plainName(assigned));
      if (own) yield `${roles[role]} spells ${assigned} as ${own}, ${FOR_TESTS}`;
    }
  }
  const game = modules[roles.SLGame ?? ""];
  if (!game || game.syntaxError) return;
  for (const name of ["takeTurn", "main"]) {
    if (!new RegExp(`\\bexports\\b.*\\b${name}\\b`).test(game.code))
      yield `${roles.SLGame} does not export ${name}, ${FOR_TESTS}; write "export function ${name}"`;
  }
}

/** Lists the type errors, unless they are findings already. */
export function typeNotes(
  typeErrors: readonly TypeFault[] | null,
  items: readonly ItemResult[],
): Note[] {
  const unchecked =
    "types were not checked, because that ran out of time or memory; this costs nothing";
  if (!typeErrors) return notesOf("remark", [unchecked]);
  const check = items.flatMap(({ checks }) => checks).find(({ id }) => id === "game.types");
  if (check?.status === "failed") return [];
  const opening = `type error, which stops npm start${check ? "" : " but costs nothing"}`;
  const texts = typeErrors
    .slice(0, MOST_TYPE_ERRORS)
    .map(({ file, line, message }) => `${opening}: ${file} line ${line}: ${message}`);
  const more = typeErrors.length - MOST_TYPE_ERRORS;
  return notesOf("type error", more > 0 ? [...texts, `${more} more type errors`] : texts);
}
