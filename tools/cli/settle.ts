// snakes settle

import { printable, quote } from "../../internal/errors";
import { decide, numberFrom, standingOf } from "../course/decide";
import { readClass, type Student } from "../course/records";
import { readCourse } from "../course/settings";
import { listed } from "../lists";

export async function run(
  course: string,
  who: string,
  pairs: string[],
  options: { adjust?: string; comment?: string },
): Promise<number> {
  readCourse(course);
  const marks = Object.fromEntries(
    pairs.map((pair) => {
      const [, id, mark] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
      if (!id) throw new Error(`${quote(pair)} is not a mark; write it as in turn=2`);
      return [id, numberFrom(id, mark!)];
    }),
  );
  const adjust = options.adjust === undefined ? undefined : numberFrom("--adjust", options.adjust);
  const student = await decide(course, find(course, who).folder, () => ({
    marks,
    adjust,
    comment: options.comment,
  }));
  const standing = standingOf(student);
  const parts = Object.entries(standing.marks).map(
    ([id, mark]) => `${id} ${mark ?? "0 (not inspected)"}`,
  );
  if (standing.adjust !== 0) parts.push(`adjusted by ${standing.adjust}`);
  console.log(
    printable(
      `Settled ${student.marked.result.id}: ${standing.total} of ${standing.max} (${parts.join(", ")}).`,
    ),
  );
  return 0;
}

function find(course: string, who: string): Student {
  const { students, damaged } = readClass(course);
  const plain = (text = ""): string => text.normalize().trim().toLowerCase();
  const matches = students.filter(({ folder, marked: { result, origin } }) =>
    [folder, result.id, origin?.name, origin?.id].some(
      (name) => name && plain(name) === plain(who),
    ),
  );
  const exact = matches.filter(({ marked }) => marked.origin?.id === who);
  if (matches.length === 1 || exact.length === 1) return exact[0] ?? matches[0]!;
  if (matches.length > 1) {
    const names = matches.map(({ folder, marked }) => marked.origin?.id ?? folder);
    throw new Error(
      `${quote(who)} could be ${matches.length} students; use ${listed(names, "or")}`,
    );
  }
  throw new Error(
    damaged[0] ??
      `${course}: it has no student ${quote(who)}; use a name or LMS id as grade --course shows it`,
  );
}
