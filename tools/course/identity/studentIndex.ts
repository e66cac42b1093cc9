// Looks up students by what a person types, and finds the unique word to print for each in a command.

import { quote } from "../../../internal/errors";
import { groupBy, indexBy, listed } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import { haveSameLetters } from "../../lms/words";
import type { Student } from "../record/classList";
import type { Directory } from "./directory";
import type { Identity } from "./identify";
import { namesOf, SECOND_COPY } from "./matcher";
import { normalizedName, type Sender } from "./senders";

/** A name that reads the same in a terminal, and is not taken for a flag. */
const TYPABLE = /^[^-\p{C}]\P{C}*$/u;

/** A student to offer as an answer. `word` identifies them uniquely, and `label` is shown. */
export interface Candidate {
  readonly word: string;
  readonly label: string;
}

/** What pages, feedback and messages call a student. */
export function shownName({ name, realName }: Pick<Identity, "name" | "realName">): string {
  return realName ?? name;
}

export class StudentIndex {
  private readonly byName: Map<string, Student[]>;
  private readonly byRow: Map<Row, Student[]>;

  constructor(
    readonly students: readonly Student[],
    readonly roster: Directory | undefined,
  ) {
    this.byName = indexBy(students, (one) =>
      [one.name, shownName(one), one.key ?? [], ...one.senders.map(wordsFor)]
        .flat()
        .map(normalizedName),
    );
    this.byRow = indexBy(students, ({ rows }) => rows);
  }

  /** Lists everyone whom a name could mean: students, and roster rows that have no work yet. */
  matches(who: string): (Student | Row)[] {
    const rows = this.roster?.rowsCalled(who) ?? [];
    const onRoster = rows.flatMap((row): (Student | Row)[] => this.byRow.get(row) ?? [row]);
    return [...new Set([...(this.byName.get(normalizedName(who)) ?? []), ...onRoster])];
  }

  /** Returns the one student who answers to a name, an id or a folder's name, or throws. */
  student(who: string): Student {
    const match = this.onlyOne(who, this.likeliest(who));
    if (match && "senders" in match) return match;
    if (match)
      throw new Error(
        `${quote(who)} is on the roster, but the course has no work of theirs; mark it with snakes grade first`,
      );
    throw new Error(
      `the course has no student ${quote(who)}; use a name or LMS id as grade --course shows it`,
    );
  }

  /** Like `matches`, but ignores work that is set aside if an active student also matches. */
  private likeliest(who: string): (Student | Row)[] {
    const all = this.matches(who);
    const present = all.filter((one) => !("senders" in one && one.isAside));
    return present.some((one) => "senders" in one) ? present : all;
  }

  onlyOne(who: string, matches: readonly (Student | Row)[]): Student | Row | undefined {
    if (matches.length < 2) return matches[0];
    const words = matches.map((match) => this.wordFor(match));
    throw new Error(`${quote(who)} could be ${words.length} students; use ${listed(words, "or")}`);
  }

  /** Returns an id or name that matches only this student or row. */
  wordFor(match: Student | Row): string {
    if (!("senders" in match)) return this.roster!.keyFor(match) ?? match.name;
    const { name, origin, rows, uploads } = match;
    const keys = rows.flatMap((row) => this.roster!.keysOf(row));
    const isOnlyTheirs = (word = ""): boolean => {
      const [first, other] = this.likeliest(word);
      return TYPABLE.test(word) && first === match && !other;
    };
    const words = [origin?.name, origin?.id, name, ...keys, uploads[0]!.path];
    return words.find(isOnlyTheirs) ?? uploads[0]!.id;
  }

  /** Suggests students who may own this unidentified work. */
  near(student: Student): Candidate[] {
    const { name } = student.uploads[0]!;
    const rows = this.roster?.rowsNear(name) ?? [];
    const others = [name, name.replace(SECOND_COPY, "")].flatMap((one) => this.matches(one));
    const unlinked = this.students.filter(
      (one) =>
        one.origin &&
        !one.rows[0] &&
        rows.some((row) => haveSameLetters(row.name, one.origin!.name)),
    );
    const all = [
      ...unlinked,
      ...others,
      ...rows.flatMap((row): (Student | Row)[] => this.byRow.get(row) ?? [row]),
    ];
    return [...new Set(all)]
      .filter(
        (match) => !("senders" in match) || !(match === student || match.question || match.isAside),
      )
      .map((match) => this.choiceOf(match));
  }

  /** Lists everyone whom some work could be given to. */
  everyone(): Candidate[] {
    const rows = this.roster?.table.rows.filter((row) => !this.byRow.has(row)) ?? [];
    const students = this.students.filter((one) => !one.question && !one.isAside);
    return [...students, ...rows].map((match) => this.choiceOf(match));
  }

  /** Lists the roster's students who have handed in nothing, unless some unidentified work has a name like theirs. */
  absentees(): string[] {
    const { roster } = this;
    if (!roster) return [];
    const unplaced = this.students.filter(({ rows }) => rows.length === 0);
    const possible = new Set(
      unplaced.flatMap(({ uploads: [first] }) => [
        ...roster.rowsFor(first!.name),
        ...roster.rowsWithLettersOf(first!.name),
      ]),
    );
    const sharing = groupBy(roster.table.rows, ({ name }) => name);
    return roster.table.rows
      .filter((row) => !this.byRow.has(row) && !possible.has(row))
      .map((row) => (sharing.get(row.name)!.length > 1 ? this.choiceOf(row).label : row.name));
  }

  private choiceOf(match: Student | Row): Candidate {
    const [word, name] = [this.wordFor(match), shownName(match)];
    return { word, label: name.includes(word) ? name : `${name} (${word})` };
  }
}

/** Lists every word that can refer to a sender, including paths and upload ids, for when names are ambiguous. */
export function wordsFor(sender: Sender): string[] {
  return [
    ...namesOf(sender),
    ...sender.uploads.flatMap(({ id, name, path }) => [id, name, path ?? id]),
  ];
}
