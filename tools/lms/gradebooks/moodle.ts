// Moodle's offline grading worksheet. Moodle exports comments as plain text but imports them as HTML, so the
// comment column is never written back. The file to upload has only the rows that we mark, and the three
// columns needed for a mark.

import { quote } from "../../../internal/errors";
import { count, groupBy, listed } from "../../lists";
import { shellWord } from "../../shell";
import { isDate } from "../dates";
import { groupInDownload } from "../moodle";
import type { Origin } from "../system";
import {
  type Cells,
  columnNamed,
  type GradebookReader,
  type GradeColumn,
  numberIn,
  plain,
  type Row,
  type Wanted,
} from "./gradebook";
import { IDENTIFIER, type MoodleColumns, moodleColumns } from "./moodleSheet";

const OVERWRITE = "Allow updating records that have been modified more recently";
const UNKNOWN_LANGUAGE =
  "the worksheet is not in English, German or Russian, so drafts, reopened attempts, late work and locked grades are not noticed";
/** Moodle skips a row whose grade was changed more than this long after the row's "Last modified (grade)". */
const LEEWAY_MS = 60_000;

interface Sheet extends MoodleColumns {
  readonly header: Cells;
  readonly rows: readonly Row[];
  /** The word in front of each participant's number, which is their name under blind marking. */
  readonly participant: string;
  readonly isBlind: boolean;
}

export const readMoodle: GradebookReader = ([header = [], ...body]) => {
  const columns = moodleColumns(header, body);
  if (!columns) return undefined;
  const ids = body.map((cells) => IDENTIFIER.exec(cells[columns.identifier]!.trim()));
  const [participant, other] = new Set(ids.map((id) => id?.[1]?.trim() ?? ""));
  if (!participant || other !== undefined) return undefined;
  const isBlind = columns.name < 0;
  const rows = body.map((cells, i): Row => ({
    name: isBlind ? participant : cells[columns.name]!.trim(),
    id: ids[i]![2]!,
    cells,
  }));
  const sheet = { ...columns, header, rows, participant, isBlind };
  const columnFor = (wanted: Wanted): GradeColumn => gradeColumn(sheet, wanted);
  return {
    system: "Moodle",
    header,
    rows,
    find: finderOf(sheet),
    columnFor,
    hasUnknownHeadings: !sheet.words,
  };
};

function finderOf(sheet: Sheet): (origin: Origin) => readonly Row[] | string {
  const byNumber = groupBy(sheet.rows, ({ id }) => id);
  const members = sheet.rows.flatMap((row) =>
    sheet.groups.map((i) => ({ row, group: row.cells[i]!.trim() })),
  );
  const teams = groupBy(members, ({ group }) => groupInDownload(group));
  return ({ name, id }) => {
    if (!id) return "the default group is not one team; enter its members' marks by hand";
    const [row, twin] = byNumber.get(id) ?? [];
    const isNamed = row && [row.name, sheet.participant].some((own) => plain(own) === plain(name));
    if (row && (isNamed || (sheet.isBlind && sheet.groups.length === 0)))
      return twin ? `two rows have the number ${id}` : [row];
    // A team's number is its group's, which may also be some participant's.
    const team = teams.get(name.normalize().trim());
    if (team) return oneTeam(sheet, team);
    return `no row has this name with the number ${id}, or as its group`;
  };
}

function oneTeam(sheet: Sheet, members: { row: Row; group: string }[]): Row[] | string {
  const groups = [...new Set(members.map(({ group }) => group))];
  const byHand = "so enter the mark by hand";
  if (groups.length > 1)
    return `the groups ${listed(groups.map(quote))} have one name in a download, ${byHand}`;
  const rows = members.map(({ row }) => row);
  // The members of one team share one submission.
  if (new Set(rows.map((row) => hasSubmission(sheet, row))).size > 1)
    return `only some rows of the group ${quote(groups[0]!)} have a submission; two groups may share that name, ${byHand}`;
  return rows;
}

function hasSubmission({ submitted }: Sheet, { cells }: Row): boolean {
  return submitted >= 0 && cells[submitted]!.trim() !== "-";
}

function gradeColumn(sheet: Sheet, wanted: Wanted): GradeColumn {
  const { header, rows, canChange, words } = sheet;
  const [column, maximum] = gradeAndMaximum(sheet, wanted);
  const numbers = rows.flatMap(({ cells }) => [cells[column]!, cells[maximum]!]);
  return {
    title: header[column]!,
    max: numberIn(rows[0]!.cells[maximum]),
    column,
    numbers,
    whyFixed: ({ cells }) =>
      words && plain(cells[canChange]) === plain(words.no)
        ? `has a grade that cannot be changed (${header[canChange]}: ${words.no})`
        : undefined,
    isLate: ({ cells }) => !!words?.late.test(cells[sheet.status] ?? ""),
    isReopened: (row) => statusOf(sheet, row).isReopened,
    remarksOn: (row, hasWork, sent) => remarksOn(sheet, row, hasWork, sent),
    warnings: words ? [] : [UNKNOWN_LANGUAGE],
    decimals: Math.max(...new Set(numbers.map((cell) => /[.,](\d+)/.exec(cell)?.[1]!.length ?? 0))),
    table(filled, downloaded) {
      const time = new Date(downloaded - LEEWAY_MS).toISOString().replace(/\.\d+/, "");
      return [header, ...filled.map((cells) => cells.with(sheet.graded, time))].map((cells) =>
        [sheet.identifier, column, sheet.graded].map((i) => cells[i]!),
      );
    },
    gradeSteps(file, sent, downloaded) {
      const changes = [...sent].filter(
        ([row, mark]) => numberIn(row.cells[column]) !== mark && !skipsZero(sheet, row, mark),
      );
      return gradeSteps(sheet, file, changes.length, downloaded);
    },
    feedbackStep: (zip) =>
      `After any worksheet, choose Upload multiple feedback files in a zip, and upload ${zip}. It carries the comments, and replaces the files of an earlier round. Under blind marking, students see these files at once${sheet.isBlind ? ", and this assignment is blind: wait if they should not" : ""}.`,
  };
}

/** Moodle ignores a 0 for a student whose grading form was once saved with no grade. */
function skipsZero({ words, header, graded }: Sheet, { cells }: Row, mark?: number): boolean {
  const grade = words && cells[columnNamed(header, words.headings.grade)];
  return mark === 0 && grade?.trim() === "" && isDate(cells[graded]!);
}

function gradeSteps(sheet: Sheet, file: string, changes: number, downloaded: number): string[] {
  const time = new Date(downloaded).toISOString().slice(0, 16).replace("T", " ");
  return [
    `In the assignment's Submissions, choose Upload grading worksheet and upload ${file}, as UTF-8. Do not tick "${OVERWRITE}". Moodle then keeps any grade that was changed after ${time} UTC, the time of the worksheet's file. If you downloaded it earlier than that, download it and export again.`,
    `Moodle should report ${count(changes, "grade")} as updated. If it is fewer, stop here, as some were changed since the download: download the worksheet, and export again with --not-uploaded.`,
    ...(sheet.mayHaveWorkflow
      ? ["With a marking workflow, students see no grade until you set it to Released."]
      : []),
  ];
}

function statusOf(sheet: Sheet, { cells }: Row): { isDraft: boolean; isReopened: boolean } {
  const has = (word?: string): boolean => !!word && !!cells[sheet.status]?.trim().startsWith(word);
  return { isDraft: has(sheet.words?.draft), isReopened: has(sheet.words?.reopened) };
}

function* remarksOn(sheet: Sheet, row: Row, hasWork: boolean, sent?: number): Iterable<string> {
  const { isDraft, isReopened } = statusOf(sheet, row);
  if (isDraft) yield "this is a draft, which the student may still change";
  if (skipsZero(sheet, row, sent)) yield "Moodle will skip this 0, so enter it by hand";
  if (row.cells[sheet.status]?.includes("Graded - resubmitted"))
    yield "work has come since the grade; make sure that you have marked the latest download";
  if (isDraft || isReopened || sheet.submitted < 0 || hasWork === hasSubmission(sheet, row)) return;
  yield hasWork
    ? "there is marked work, but Moodle shows no submission"
    : `handed in on ${row.cells[sheet.submitted]!.trim()}, but no marked work is matched to this row`;
}

/**
 * If the language is unknown, the instructor names the grade's column with --column, and the maximum
 * is in the next column.
 */
function gradeAndMaximum({ header, rows, words }: Sheet, { column }: Wanted): [number, number] {
  const wanted = column ?? words?.headings.grade;
  const grade = wanted === undefined ? -1 : columnNamed(header, wanted);
  if (grade < 0 || (words && grade !== columnNamed(header, words.headings.grade))) {
    const which = words
      ? shellWord(words.headings.grade)
      : "with the heading of the grade's column";
    throw new Error(`it is not known which column is the grade; add --column ${which}`);
  }
  const maximum = words ? columnNamed(header, words.headings.maximum) : grade + 1;
  const max = numberIn(rows[0]!.cells[maximum]);
  const isPoints = ({ cells }: Row): boolean =>
    numberIn(cells[maximum]) === max &&
    (cells[grade]!.trim() === "" || numberIn(cells[grade]) >= 0);
  if (rows.every(isPoints)) return [grade, maximum];
  throw new Error(
    `${quote(header[grade]!)} is not a column of numbers with one maximum; it must not be a scale`,
  );
}
