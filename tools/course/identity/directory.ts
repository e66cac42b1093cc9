// Looks up a name or an id in a table of students. A roster and a gradebook are searched alike.

import { groupBy, indexBy } from "../../lists";
import { systemOf } from "../../lms";
import { startsOf } from "../../lms/download/names";
import { columnNamed, plain, type Row, type StudentTable } from "../../lms/gradebooks/gradebook";
import type { Origin } from "../../lms/system";
import { haveSameLetters, lettersOf, wordsOf } from "../../lms/words";

/** Matches the heading of a column of ids, logins or email addresses, once `plain` has simplified it. */
const KEY_HEADING =
  /^(student|user|sis|lms|net|github|integration|orgdefined)*(u?id|idnumber|identifier|number|studentno|login(id)?|user(name)?|e?mail(address)?|github)$/;
const MOST_NEAR = 3;

interface Entry {
  readonly row: Row;
  /** The words of the full name, twice: O'Neil gives "oneil" in one list, and "o" and "neil" in the other. */
  readonly names: string[][];
  /** The words of each id, login and address. */
  readonly keys: string[][];
  readonly words: ReadonlySet<string>;
}

export class Directory {
  readonly keyColumns: number[];
  private readonly byWord: Map<string, Entry[]>;
  private readonly byKey: Map<string, Row[]>;
  private readonly byLetters: Map<string, Row[]>;

  constructor(readonly table: StudentTable) {
    const { header, rows } = table;
    const isAddress = (i: number): boolean =>
      rows.every(({ cells }) => /^\S+@\S+$/.test(cells[i]!));
    const headed = [...header.keys()].filter((i) => KEY_HEADING.test(plain(header[i])));
    this.keyColumns = [
      ...new Set([...headed, ...[...header.keys()].filter(isAddress).slice(0, 1)]),
    ];
    const entries = rows.map((row): Entry => {
      const names = [row.name, row.name.replace(/['’]/g, " ")].map(wordsOf);
      const keys = this.keysOf(row).map(wordsOf);
      return { row, names, keys, words: new Set([...names, ...keys].flat()) };
    });
    this.byWord = indexBy(entries, ({ words }) => words);
    this.byKey = indexBy(rows, (row) => this.keysOf(row).map(keyForm));
    this.byLetters = groupBy(rows, ({ name }) => lettersOf(name));
  }

  /** Lists a row's ids, logins and addresses, and what comes before the @ of each address. */
  keysOf({ id, cells }: Row): string[] {
    const all = [id, ...this.keyColumns.map((i) => cells[i]!)].map(withoutPadding);
    return [...new Set([...all, ...all.map((key) => key.replace(/@.*/, ""))])].filter(Boolean);
  }

  rowsWithKey(key: string): Row[] {
    return this.byKey.get(keyForm(key)) ?? [];
  }

  /**
   * Finds the rows that a folder's name identifies. It must contain the row's whole id, login or full
   * name, and no word that the row lacks.
   */
  rowsFor(name: string): Row[] {
    return this.rowsWhere(
      name,
      (entry, words) => holdsName(entry, words) || holdsKey(entry, words),
    );
  }

  /** Finds the rows for what a person typed. An exact id or login wins over a match by name. */
  rowsCalled(word: string): Row[] {
    const keyed = this.rowsWithKey(word);
    return keyed.length > 0 ? keyed : this.rowsFor(word);
  }

  /** Finds the rows that have this full name, which may be followed by an id, as in "Ada Okafor (aok1)". */
  rowsNamed(name: string): Row[] {
    return this.rowsWhere(name, holdsName);
  }

  /**
   * Returns a function that finds a folder's rows, with or without the prefix that the folders share.
   * For hw-user-1 and hw-user-2, it drops only "hw-" if "user-1" is someone's login.
   */
  finderFor(folders: readonly { name: string; prefix?: string }[]): (name: string) => Row[] {
    const sharing = groupBy(folders, ({ prefix = "" }) => prefix);
    const prefixes = [...sharing].map(([prefix, all]) => {
      const leavesKey = ({ length }: string): boolean =>
        all.some(({ name }) => this.rowsWithKey(name.slice(length)).length > 0);
      return startsOf(prefix).find(leavesKey) ?? prefix;
    });
    return (name) => {
      const starts = new Set(["", ...prefixes.filter((prefix) => name.startsWith(prefix))]);
      return [...new Set([...starts].flatMap(({ length }) => this.rowsFor(name.slice(length))))];
    };
  }

  /** Returns the row of a student in an LMS's download, or a team's rows, or why there is none. */
  rowsForAccount(origin: Origin): readonly Row[] | string {
    const { system, find, header } = this.table;
    if (find && origin.system === system) return find(origin);
    const { loginsOf, joinsNames } = systemOf(origin) ?? {};
    if (loginsOf) return this.onlyOne(loginsOf(origin).flatMap((one) => this.rowsWithKey(one)));
    // The LMS's id could equal another student's number here, so it counts only if the name matches or the
    // column is lms_id.
    const lmsId = columnNamed(header, "lms_id");
    const keyed = this.rowsWithKey(origin.id ?? "").filter(
      ({ name, cells }) =>
        haveSameLetters(name, origin.name) || keyForm(cells[lmsId] ?? "") === keyForm(origin.id!),
    );
    return this.onlyOne(keyed.length > 0 || joinsNames ? keyed : this.rowsNamed(origin.name));
  }

  /** Returns the rows if there is exactly one, and otherwise why there is no match. */
  onlyOne(rows: readonly Row[]): readonly Row[] | string {
    if (rows.length > 1) return `${rows.length} rows could be this student`;
    return rows.length === 1 ? rows : (this.table.whyNameless ?? "no row has this name");
  }

  rowsWithLettersOf(name: string): Row[] {
    return this.byLetters.get(lettersOf(name)) ?? [];
  }

  /** Lists the rows that are most like a name. They are only ever offered to a person. */
  rowsNear(name: string): Row[] {
    const shared = new Map<Row, number>(this.rowsWithLettersOf(name).map((row) => [row, 2]));
    for (const word of new Set(wordsOf(name)))
      for (const { row } of this.byWord.get(word) ?? [])
        shared.set(row, (shared.get(row) ?? 0) + 1);
    const most = [...shared.values()].reduce((a, b) => Math.max(a, b), 0);
    const best = [...shared.keys()].filter((row) => shared.get(row) === most);
    return best.length > MOST_NEAR ? [] : best;
  }

  /** Returns an id, login or name that matches this row and no other, if there is one. */
  keyFor(row: Row): string | undefined {
    const isOnly = (rows: Row[]): boolean => rows.length === 1 && rows[0] === row;
    return [...this.keysOf(row), row.name].find((key) => isOnly(this.rowsCalled(key)));
  }

  private rowsWhere(name: string, holds: (entry: Entry, words: string[]) => boolean): Row[] {
    const words = wordsOf(withoutPadding(name));
    const [fewest = []] = words
      .map((word) => this.byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    return fewest
      .filter((entry) => words.every((word) => entry.words.has(word)) && holds(entry, words))
      .map(({ row }) => row);
  }
}

function holdsName({ names }: Entry, words: string[]): boolean {
  const times = (word: string, all: string[]): number => all.filter((one) => one === word).length;
  return names.some(
    (name) => name.length > 0 && name.every((word) => times(word, words) >= times(word, name)),
  );
}

/**
 * A login that is also part of its owner's name counts only alone, so that the login "lee" does not
 * make "Marie Lee" match Ann Marie Lee.
 */
function holdsKey({ keys, names }: Entry, words: string[]): boolean {
  return keys.some(
    (key) =>
      ` ${words.join(" ")} `.includes(` ${key.join(" ")} `) &&
      (key.length === words.length || !key.every((word) => names[0]!.includes(word))),
  );
}

/** Takes off what a system or a spreadsheet adds to an id: "#ada" and "42.0" give "ada" and "42". */
function withoutPadding(cell: string): string {
  return cell
    .trim()
    .replace(/^[#@']/, "")
    .replace(/^(\d+)[.,]0+$/, "$1");
}

export function keyForm(key: string): string {
  return withoutPadding(key)
    .normalize()
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "");
}
