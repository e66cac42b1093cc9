// Blackboard: ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a receipt ending TIME.txt for each attempt.

import { groupBy } from "../lists";
import type { System } from "./system";

const NAME = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;

export const blackboard: System = {
  name: "Blackboard",
  example: "Lab 3_jdoe_attempt_2024-09-24-21-26-05_Die.ts",
  publicIds: ({ id }) => [id!],
  idsOf: usernamesOf,
  read(items) {
    const matches = items.map(({ name }) => NAME.exec(name));
    const usernames = usernamesOf(matches.flatMap((match) => match?.[1] ?? []));
    return matches.map((match) => {
      const [, prefix, time, name] = match ?? [];
      if (!prefix || !time) return undefined;
      const student = usernames.get(prefix)!;
      const rank = Number(time.replaceAll("-", ""));
      return {
        student,
        id: student,
        prefix,
        rank,
        name: name ?? "",
        instead: name ? undefined : "a receipt",
      };
    });
  },
};

/**
 * Finds the username in each ASSIGNMENT_USERNAME. Both parts may hold underscores, so the username
 * is what follows the start that the names share, or more if all those usernames are known.
 */
function usernamesOf(
  prefixes: string[],
  isKnown: (username: string) => boolean = () => false,
): Map<string, string> {
  const usernames = new Map<string, string>();
  for (const alike of groupBy(prefixes, (prefix) => prefix.split("_")[0]!).values()) {
    const title = titleOf(alike);
    const shorter = [...title.matchAll(/_/g)].map(({ index }) => index + 1);
    const end = shorter.find((i) => alike.every((one) => isKnown(one.slice(i)))) ?? title.length;
    for (const prefix of alike) usernames.set(prefix, prefix.slice(end));
  }
  return usernames;
}

/** Returns what all the names start with, up to an underscore. */
function titleOf(prefixes: string[]): string {
  const shorter = (text: string): string =>
    text.slice(0, text.lastIndexOf("_", text.length - 2) + 1);
  let title = shorter(prefixes[0] ?? "");
  while (
    title.length > 1 &&
    !prefixes.every((prefix) => prefix.startsWith(title) && prefix !== title)
  ) {
    title = shorter(title);
  }
  return title.length > 1 ? title : "";
}
