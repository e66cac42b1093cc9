// Looks up a name or an id in a table of students. A roster and a gradebook are searched alike.

import { groupBy } from "../../lists";
import { systemOf } from "../../lms";
import { plain, type Row, type StudentTable } from "../../lms/gradebooks/gradebook";
import type { Origin } from "../../lms/system";
import { folded } from "./senders";

const MARK_HEADING = /\(\d+\)$|Total Pts|\b(grades?|marks?|scores?|points|total)\b/i;
const ID_HEADING = /(Id|\bid|_id|ID)\b|\b([Nn]umber|[Nn]o|[Nn]r|[Ll]ogin|[Uu]ser(name)?)\b/;
const NAME_HEADING = /^(student|full|first|last|given|family|sur|fore|middle|preferred)*(names?)?$/;

type Index = Map<string, Row[]>;

export class Directory {
  /** Ids, logins and addresses: the cells of the columns in which no two rows agree. */
  private readonly byKey: Index;
  private readonly byName: Index;
  /** Every cell that is not a mark, and what comes before the @ of an address. */
  private readonly byCell: Index;
  private readonly keyColumns: number[];

  constructor(readonly table: StudentTable) {
    const { header, rows } = table;
    const columns = [...header.keys()].filter((i) => !MARK_HEADING.test(header[i]!));
    this.keyColumns = columns.filter((i) => {
      const cells = rows.flatMap((row) => this.cellsOf(row, [i]));
      return !NAME_HEADING.test(plain(header[i])) && new Set(cells).size === cells.length;
    });
    this.byKey = indexOf(rows, (row) => [idForm(row.id), ...this.keysOf(row)]);
    this.byName = indexOf(rows, ({ name }) => ordersOf(name));
    this.byCell = indexOf(rows, (row) =>
      this.cellsOf(row, columns).flatMap((cell) => [cell, cell.replace(/@.*/, "")]),
    );
  }

  hasId(id: string): boolean {
    return this.byKey.has(idForm(id));
  }

  /** Lists the ids of a row that are unlikely to mean someone else in another table. */
  idsOf(row: Row): string[] {
    return this.keysOf(row).filter(isDistinctive);
  }

  /** Lists every row that a name could be. If ids are given too, they choose among namesakes. */
  rowsNamed(name: string, ids: readonly string[] = []): Row[] {
    const id = idForm(name);
    const named = this.byKey.get(id) ?? this.byName.get(plain(name)) ?? this.byCell.get(id) ?? [];
    const keyed = ids.flatMap((one) => this.byKey.get(idForm(one)) ?? []);
    const both = named.filter((row) => keyed.includes(row));
    return both.length > 0 ? both : [...new Set([...named, ...keyed])];
  }

  /** Lists every row that a folder could be: by its name, or by the longest login that ends it. */
  rowsForFolder(name: string): Row[] {
    const named = this.rowsNamed(name);
    if (named.length > 0) return named;
    const endings = [...name.matchAll(/[-_]/g)].map(({ index }) => idForm(name.slice(index + 1)));
    const login = endings.find((ending) => isDistinctive(ending) && this.byKey.has(ending));
    return this.byKey.get(login ?? "") ?? [];
  }

  /** Returns the row of a student in an LMS's download, or a team's rows, or why there is none. */
  rowsForAccount(origin: Origin): readonly Row[] | string {
    if (origin.system === this.table.system && this.table.find) return this.table.find(origin);
    const rows = this.rowsNamed(origin.name, systemOf(origin)?.publicIds?.(origin));
    // An id that only the LMS uses may mean someone else here, so it only chooses among namesakes.
    const chosen = rows.filter((row) => this.byKey.get(idForm(origin.id ?? ""))?.includes(row));
    return this.onlyOne(chosen.length === 1 ? chosen : rows);
  }

  /** Returns the rows if there is exactly one, and otherwise why there is no match. */
  onlyOne(rows: readonly Row[]): readonly Row[] | string {
    if (rows.length > 1) return `${rows.length} rows could be this student`;
    return rows.length === 1 ? rows : (this.table.whyNameless ?? "no row has this name");
  }

  /** A cell of several words is no id: it may be a partner's name. */
  private keysOf(row: Row): string[] {
    return this.cellsOf(row, this.keyColumns).filter((cell) => !cell.includes(" "));
  }

  /** A short number is taken for a mark, unless its heading says that it is an id. */
  private cellsOf({ cells }: Row, columns: readonly number[]): string[] {
    return columns.flatMap((i) => {
      const cell = idForm(cells[i]!);
      return isDistinctive(cell) || (cell && ID_HEADING.test(this.table.header[i]!)) ? cell : [];
    });
  }
}

function indexOf(rows: readonly Row[], keysOf: (row: Row) => string[]): Index {
  const pairs = rows.flatMap((row) => [...new Set(keysOf(row))].map((key) => ({ key, row })));
  const groups = groupBy(pairs, ({ key }) => key);
  groups.delete("");
  return new Map([...groups].map(([key, all]) => [key, all.map(({ row }) => row)]));
}

/** Takes off what a system or a spreadsheet adds to an id: "#Ada" and "0042.0" give "ada" and "42". */
function idForm(cell: string): string {
  return folded(cell)
    .replace(/^[#@']/, "")
    .replace(/^0*(\d+)([.,]0+)?$/, "$1");
}

function isDistinctive(id: string): boolean {
  return /\p{L}|\d{4}/u.test(id);
}

/** Gives a name as it reads with any of its words first, since family names may come first or last. */
function ordersOf(name: string): string[] {
  const words = name.split(/[\s,]+/, 20).map(plain);
  return words.map((_, i) => [...words.slice(i), ...words.slice(0, i)].join(""));
}
