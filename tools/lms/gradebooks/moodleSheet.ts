// Finds the columns of Moodle's grading worksheet, whose headings and words are in the user's language.

import { isDate } from "../dates";
import { type Cells, columnNamed, columnsNamed, numberIn } from "./gradebook";

export const IDENTIFIER = /^(\D+)(\d+)$/;

/** The languages that were seen on a running Moodle. The headings of groups were seen only in English. */
const LANGUAGES = [
  {
    headings: {
      identifier: "Identifier",
      name: "Full name",
      status: "Status",
      grade: "Grade",
      maximum: "Maximum grade",
      canChange: "Grade can be changed",
      submitted: "Last modified (submission)",
      graded: "Last modified (grade)",
    },
    no: "No",
    draft: "Draft",
    reopened: "Reopened",
    late: /\d \w+ late\b/,
  },
  {
    headings: {
      identifier: "ID",
      name: "Vollständiger Name",
      status: "Status",
      grade: "Bewertung",
      maximum: "Bestwertung",
      canChange: "Bewertung kann geändert werden",
      submitted: "Zuletzt geändert (Abgabe)",
      graded: "Zuletzt geändert (Bewertung)",
    },
    no: "Nein",
    draft: "Entwurf",
    reopened: "Erneut geöffnet",
    late: /zu spät/,
  },
  {
    headings: {
      identifier: "Идентификатор",
      name: "Полное имя",
      status: "Статус",
      grade: "Оценка",
      maximum: "Максимальная оценка",
      canChange: "Оценка может быть изменена",
      submitted: "Последнее изменение (ответ)",
      graded: "Последнее изменение (оценка)",
    },
    no: "Нет",
    draft: "Черновик",
    reopened: "Возобновлено",
    late: /Срок выполнения закончился/,
  },
];

/** A column that the sheet lacks is -1. */
export interface MoodleColumns {
  /** Absent if the language is not known. */
  readonly words?: (typeof LANGUAGES)[number];
  readonly identifier: number;
  readonly name: number;
  readonly status: number;
  /** The columns that may hold a student's group. */
  readonly groups: readonly number[];
  readonly mayHaveWorkflow: boolean;
  readonly canChange: number;
  readonly submitted: number;
  readonly graded: number;
}

/** Returns undefined if the table is not a worksheet. */
export function moodleColumns(header: Cells, body: Cells[]): MoodleColumns | undefined {
  const words = LANGUAGES.find(
    ({ headings: { identifier, grade, graded } }) =>
      columnsNamed(header, [identifier, grade, graded]).length === 3,
  );
  if (!words) return byPlace(header, body);
  const at = (key: keyof typeof words.headings): number => columnNamed(header, words.headings[key]);
  const isEnglish = words === LANGUAGES[0];
  return {
    words,
    identifier: at("identifier"),
    name: at("name"),
    status: at("status"),
    groups: isEnglish
      ? columnsNamed(header, ["Group"])
      : [...header.keys()].slice(at("status") + 1, at("grade")),
    mayHaveWorkflow: !isEnglish || columnNamed(header, "Marking workflow state") >= 0,
    canChange: at("canChange"),
    submitted: at("submitted"),
    graded: at("graded"),
  };
}

/**
 * For an unknown language, finds the columns by their order and contents: identifier, name, status,
 * and then the dates.
 */
function byPlace(header: Cells, body: Cells[]): MoodleColumns | undefined {
  const all = [...header.keys()];
  const every = (i: number, test: (cell: string) => boolean): boolean =>
    body.every((cells) => test(cells[i]!.trim()));
  const [first, second] = all.filter(
    (i) => i > 2 && every(i, (cell) => cell === "-" || isDate(cell)),
  );
  if (first === undefined || header.length < 6) return undefined;
  // Moodle writes a dash after each status. Under blind marking there is no name column before the status.
  const status = all.findIndex((i) => i < first && every(i, (cell) => / -( |$)/.test(cell)));
  const maximum = all.findIndex((i) => i > status && every(i, (cell) => numberIn(cell) >= 0));
  return {
    identifier: 0,
    name: status === 1 ? -1 : 1,
    status,
    groups: all.slice(Math.max(status, 1) + 1, maximum - 1),
    mayHaveWorkflow: true,
    canChange: -1,
    submitted: second === undefined ? -1 : first,
    graded: second ?? first,
  };
}
