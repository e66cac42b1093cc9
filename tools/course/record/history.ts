// Decisions and rulings are never edited. Each entry lists the entries that it replaces in `follows`, and may
// undo one.

import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { hash } from "../../hash";

export const LINKS = {
  id: v.string(),
  follows: v.array(v.string()),
  /** The id of an entry that this one undoes, which restores the entry before that. */
  undoes: v.optional(v.string()),
};

export const SIGNATURE = { who: v.string(), when: v.string() };

export type HistoryEntry = v.InferOutput<
  v.ObjectSchema<typeof LINKS & typeof SIGNATURE, undefined>
>;

/** Returns the entries that no later entry follows. */
function latestOf<One extends HistoryEntry>(entries: readonly One[]): One[] {
  const followed = new Set(entries.flatMap(({ follows }) => follows));
  return entries.filter(({ id }) => !followed.has(id));
}

/** A version string for a history, so that a save from an out-of-date page can be refused. */
export function versionOfHistory(entries: readonly HistoryEntry[]): string {
  return hash(latestOf(entries).map(({ id }) => id));
}

/** What an entry says, apart from who said it and when. */
function contentOf(entry: HistoryEntry): object {
  return { ...entry, id: 0, follows: 0, who: 0, when: 0, batch: 0, stood: 0, owner: 0 };
}

/** Returns the current entries, oldest first, counting identical ones once. More than one means a clash. */
export function inForce<One extends HistoryEntry>(entries: readonly One[]): One[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const reached = new Set(latestOf(entries));
  for (const { undoes } of reached)
    for (const id of byId.get(undoes ?? "")?.follows ?? [])
      if (byId.has(id)) reached.add(byId.get(id)!);
  const standing = entries.filter((entry) => reached.has(entry) && !entry.undoes);
  const words = standing.map(contentOf);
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

/** Makes the id, author and links for a new entry that follows all the current ones. */
export function nextEntry(entries: readonly HistoryEntry[]): HistoryEntry {
  const who = currentUser();
  const follows = latestOf(entries).map(({ id }) => id);
  return { id: randomUUID(), follows, who, when: new Date().toISOString() };
}

export const CANNOT_UNDO =
  "it cannot be undone, because something else has been saved since; reload the page";

/** Makes an entry that undoes another. Throws unless that other entry is the only current one. */
export function undoing<One extends HistoryEntry>(entries: readonly One[], id: string): One {
  const [standing, rival] = inForce(entries);
  if (standing?.id !== id || rival) throw new Error(CANNOT_UNDO);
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
