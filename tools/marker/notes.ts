// What the marker says about a submission, beside its marks.

import { ownFile } from "../home";
import { listed } from "../lists";
import { fingerprint, isProvided, PROVIDED } from "./provided";
import { type Note, notesOf } from "./result";
import type { Work } from "./rubric/check";
import type { ItemResult } from "./rubric/rubric";
import { plainName } from "./run/child/loader";
import { type Observed, ROLES, type Stop } from "./run/child/protocol";
import type { Compiled, TypeFault } from "./run/compiler/protocol";
import { isSource, lacksFile, type Sources, stem } from "./sources";

const MOST_TYPE_ERRORS = 3;
const MOST_FILES = 5;

/** Says what a person should look at in work that was marked. */
export function* attentionTo(
  { sources, observed, tested = [] }: Work,
  { outlines }: Compiled,
): Iterable<string> {
  if (lacksFile(sources)) {
    const unused = [...sources.files.keys(), ...sources.others].filter(
      (path) => !outlines[path] && !isProvided(path) && !/(^|\/)internal\//.test(path),
    );
    const missing = ROLES.filter((role) => !sources.roles[role]).map((role) => `${role}.ts`);
    const more = unused.length > MOST_FILES ? ` and ${unused.length - MOST_FILES} more` : "";
    const instead =
      unused.length > 0
        ? `; did not use ${unused.sort().slice(0, MOST_FILES).join(", ")}${more}`
        : "";
    yield `found no ${listed(missing, "or")}${instead}`;
  }
  if (wasStopped(observed, "timeout")) yield "it was stopped at the time limit, twice";
  if (wasStopped(observed, "memory")) yield "it was stopped at the limit on memory, twice";
  const refused = [...Object.values(observed), ...tested].find((one) => one?.refused)?.refused;
  if (refused) yield `it asks for ${refused}, which is not provided when work is marked`;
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
    if (fingerprint(text) === fingerprint(ownFile(name))) continue;
    yield `used the provided ${name} in place of ${path}, which differs`;
  }
}

const FOR_TESTS = "so the instructor's tests cannot call it";
const ASSIGNED = {
  Die: ["getFaceUp"],
  Player: ["setName", "getName", "setSymbol", "getSymbol", "setPosition", "getPosition"],
};

/** The marker forgives another spelling, and does not need takeTurn to be exported. An instructor's tests do. */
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
  if (game && !game.syntaxError && !/\bexports\b.*\btakeTurn\b/.test(game.code))
    yield `${roles.SLGame} does not export takeTurn, ${FOR_TESTS}; write "export function takeTurn"`;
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
