// Decisions and rulings are never changed. Each names the ones that it follows, and may undo one.

import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { hash } from "../../hash";

export const LINKS = {
  id: v.string(),
  follows: v.array(v.string()),
  /** If it is there, this entry only brings back whatever stood before that one. */
  undoes: v.optional(v.string()),
};

export const SIGNATURE = { who: v.string(), when: v.string() };

export type HistoryEntry = v.InferOutput<
  v.ObjectSchema<typeof LINKS & typeof SIGNATURE, undefined>
>;

/** Returns those that no other follows. */
function latestOf<One extends HistoryEntry>(entries: readonly One[]): One[] {
  const followed = new Set(entries.flatMap(({ follows }) => follows));
  return entries.filter(({ id }) => !followed.has(id));
}

/** Names what a person saw of a history, so that their save can be refused if more has come since. */
export function versionOfHistory(entries: readonly HistoryEntry[]): string {
  return hash(latestOf(entries).map(({ id }) => id));
}

/** What an entry says, apart from who said it and when. */
function wordsOf(entry: HistoryEntry): object {
  return { ...entry, id: 0, follows: 0, who: 0, when: 0, batch: 0, stood: 0 };
}

/** Returns those that stand, oldest first, with those that say the same as one. If there are several, they clash. */
export function inForce<One extends HistoryEntry>(entries: readonly One[]): One[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const reached = new Set(latestOf(entries));
  for (const { undoes } of reached)
    for (const id of byId.get(undoes ?? "")?.follows ?? [])
      if (byId.has(id)) reached.add(byId.get(id)!);
  const standing = entries.filter((entry) => reached.has(entry) && !entry.undoes);
  const words = standing.map(wordsOf);
  return standing.filter(
    (_, i) => !words.slice(i + 1).some((later) => isDeepStrictEqual(words[i], later)),
  );
}

/** Sorts entries by time, and drops the second copies that a shared drive may make. */
export function inSequence<One extends Pick<HistoryEntry, "id" | "when">>(
  entries: readonly One[],
): One[] {
  const distinct = new Map(entries.map((entry) => [entry.id, entry]));
  return [...distinct.values()].sort((a, b) => a.when.localeCompare(b.when));
}

/** Starts the entry that comes after all of these. */
export function nextEntry(entries: readonly HistoryEntry[]): HistoryEntry {
  const who = currentUser();
  const follows = latestOf(entries).map(({ id }) => id);
  return { id: randomUUID(), follows, who, when: new Date().toISOString() };
}

/** Makes the entry that undoes another, or throws unless that one alone is in force. */
export function undoing<One extends HistoryEntry>(entries: readonly One[], id: string): One {
  const [standing, rival] = inForce(entries);
  if (standing?.id !== id || rival) throw new Error("something else has been saved since");
  return { ...standing, ...nextEntry(entries), undoes: id };
}

export function currentUser(): string {
  return process.env.USER ?? process.env.USERNAME ?? userInfo().username;
}

export function authorOf({ who, when }: HistoryEntry): string {
  return `${who}, ${timeText(when)}`;
}

export function timeText(when: string): string {
  return `${when.slice(0, 16).replace("T", " ")} UTC`;
}
