// Blackboard: ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a receipt ending TIME.txt for each attempt.

import { groupBy } from "../lists";
import type { Origin, System } from "./system";

const NAME = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;

/** The first line of a receipt, as in "Name: Jane Doe (jdoe)". */
const SENDER = /^.*\((.+)\)\s*$/;

export const blackboard: System = {
  name: "Blackboard",
  example: "Lab 3_jdoe_attempt_2024-09-24-21-26-05_Die.ts",
  isReceipt: (name) => /_attempt_\d{4}(-\d\d){5}\.txt$/.test(name),
  loginsOf,
  idsOf: usernamesOf,
  read(items) {
    const matches = items.map(({ name }) => NAME.exec(name));
    const titles = new Set(items.flatMap(({ text }, i) => titleOnReceipt(matches[i]?.[1], text)));
    const usernames = usernamesOf(matches.flatMap((match) => match?.[1] ?? []));
    return matches.map((match) => {
      const [, prefix, time, name] = match ?? [];
      if (!prefix || !time) return undefined;
      const title = titlesIn(prefix).findLast((one) => titles.has(one));
      const student = title ? prefix.slice(title.length) : usernames.get(prefix)!;
      return {
        student,
        id: student,
        prefix: title ? undefined : prefix,
        rank: Number(time.replaceAll("-", "")),
        name: name ?? "",
        instead: name ? undefined : "a receipt",
      };
    });
  },
};

/** Lists every possible username. With no receipt, it is not known at which underscore the title ends. */
export function loginsOf({ id = "", prefix = "" }: Origin): string[] {
  const titles = titlesIn(prefix.slice(0, -id.length - 1));
  return [id, ...titles.map((title) => prefix.slice(title.length))];
}

/** Lists what the assignment's title could be in ASSIGNMENT_USERNAME, with its underscore. */
function titlesIn(prefix: string): string[] {
  return [...prefix.matchAll(/_/g)].map(({ index }) => prefix.slice(0, index + 1));
}

function titleOnReceipt(prefix = "", text = ""): string[] {
  const username = SENDER.exec(text.split(/[\r\n]/, 1)[0]!.slice(0, 500))?.[1];
  return username && prefix.endsWith(`_${username}`) ? [prefix.slice(0, -username.length)] : [];
}

/**
 * With no receipt, assumes that the title is the prefix that all the names share. For a single name,
 * it assumes the shortest title.
 */
function usernamesOf(prefixes: string[]): Map<string, string> {
  const usernames = new Map<string, string>();
  for (const alike of groupBy(new Set(prefixes), (prefix) => titlesIn(prefix)[0]!).values()) {
    const shared = titlesIn(alike[0]!).filter((title) =>
      alike.every((prefix) => prefix.startsWith(title) && prefix !== title),
    );
    const title = shared.at(alike.length > 1 ? -1 : 0) ?? "";
    for (const prefix of alike) usernames.set(prefix, prefix.slice(title.length));
  }
  return usernames;
}
