// Blackboard: ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a receipt ending TIME.txt for each attempt.

import type { System } from "./system";

const NAME = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;

export const blackboard: System = {
  name: "Blackboard",
  example: "Lab 3_jdoe_attempt_2024-09-24-21-26-05_Die.ts",
  read(items) {
    const matches = items.map(({ name }) => NAME.exec(name));
    const title = titleOf(matches.flatMap((match) => match?.[1] ?? []));
    return matches.map((match) => {
      const [, prefix, time, name] = match ?? [];
      if (!prefix || !time) return undefined;
      const student = prefix.slice(title.length);
      const rank = Number(time.replaceAll("-", ""));
      return {
        student,
        id: student,
        rank,
        name: name ?? "",
        instead: name ? undefined : "a receipt",
      };
    });
  },
};

/** Both parts may hold underscores, so the assignment is what all the names start with. */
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
