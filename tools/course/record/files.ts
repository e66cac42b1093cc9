// Where a course keeps its students' files, and how each is read and written. docs/formats.md
// states their formats.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { naming } from "../../../internal/errors";
import { save } from "../../files/save";

export const FORMAT = 3;
export const DAMAGED =
  "it is damaged, and has been left as it is; correct it, restore it or remove it";

export function studentsPath(course: string, ...inside: string[]): string {
  return join(course, "students", ...inside);
}

/** Lists what a folder holds, apart from hidden files. A folder that is missing holds nothing. */
export function namesIn(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith("."))
        .sort()
    : [];
}

export function foldersIn(course: string): string[] {
  return namesIn(studentsPath(course)).filter((name) =>
    statSync(studentsPath(course, name), { throwIfNoEntry: false })?.isDirectory(),
  );
}

export function recordsIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name));
}

/** Names a new file so that files sort by time, and two people's never have the same name. */
export function recordName(time: string, id: string): string {
  return `${time.replace(/[-:]/g, "")}-${id.slice(0, 12)}.json`;
}

export function saveRecord(folder: string, name: string, record: object, indent = 1): void {
  save(join(folder, name), `${JSON.stringify({ format: FORMAT, ...record }, null, indent)}\n`);
}

/** Returns undefined for a file that is missing or is not JSON. */
export function readJson(path: string): Record<string, unknown> | undefined {
  let data;
  try {
    data = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch {
    return undefined;
  }
  if (!(data?.format > FORMAT)) return data ?? undefined;
  const format = Number(data.format);
  throw new Error(`${path}: it is in format ${format}, which needs a later version of snakes`);
}

/** Throws an error that names the file if it is damaged or in a newer format. */
export function readRecord<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): v.InferOutput<Schema> {
  const data = readJson(path);
  return naming(path, () => {
    if (data?.format === FORMAT && v.is(schema, data)) return data;
    throw new Error(DAMAGED);
  });
}

/**
 * Writes git settings that keep generated files from causing conflicts. A merged result.json is
 * invalid, so it is marked again.
 */
export function saveGitSettings(course: string): void {
  const files = {
    ".gitignore": "/*/work/\n.*.tmp\n/.reading.json\n",
    ".gitattributes": "/*/result.json merge=union\n/*/work/** merge=union\n",
  };
  for (const [name, text] of Object.entries(files))
    if (!existsSync(studentsPath(course, name))) save(studentsPath(course, name), text);
}
