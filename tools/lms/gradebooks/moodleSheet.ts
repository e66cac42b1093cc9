// Finds the columns of Moodle's grading worksheet by what they hold, since every heading and word
// in it is in the user's language.

import { groupBy } from "../../lists";
import { isDate } from "../dates";
import { type Cells, numberIn, plain } from "./gradebook";

/** The columns, in Moodle's order. One that the sheet lacks is -1. */
export interface MoodleColumns {
  readonly status: number;
  /** Those between the status and the grade: the group, and the marker. */
  readonly groups: readonly number[];
  /** Each that could be the grade. If it is a scale, there is none. */
  readonly grades: readonly number[];
  readonly hasWorkflow: boolean;
  readonly canChange: number;
  readonly submitted: number;
  readonly graded: number;
}

const STATUS = ["status", "statut", "estado", "stato", "статус"];
const SUBMITTED = /^(submitted|zur bewertung abgegeben|remis|enviado|отправлено)/i;
const YES =
  "yes ja oui sí sì sim да так tak ano áno kyllä igen evet da ya ναι 是 はい 예 نعم כן".split(" ");
const NO =
  "no nein non não nee nej nei нет ні не nie ne ei nem hayır nu tidak όχι 否 いいえ 아니오 아니요 لا לא".split(
    " ",
  );

/** Returns undefined if the table lacks the column of dates that every worksheet has. */
export function moodleColumns(header: Cells, body: Cells[]): MoodleColumns | undefined {
  const every = (i: number, test: (cell: string) => boolean): boolean =>
    body.every((cells) => test(cells[i]?.trim() ?? ""));
  const all = [...header.keys()];
  const [firstDate, secondDate] = all.filter(
    (i) => i > 2 && every(i, (cell) => cell === "-" || isDate(cell)),
  );
  if (firstDate === undefined) return undefined;
  // The grade comes just before the maximum, which is the same number on every row.
  const grades = all.filter(
    (i) =>
      i > 0 &&
      every(i, (cell) => cell === "" || numberIn(cell) >= 0) &&
      every(i + 1, (cell) => numberIn(cell) === numberIn(body[0]![i + 1])),
  );
  const grade = grades.findLast((i) => i < firstDate) ?? firstDate;
  const status = all.findIndex(
    (i) =>
      STATUS.includes(plain(header[i])) || (i < grade && every(i, (cell) => / -( |$)/.test(cell))),
  );
  return {
    status,
    groups: all.slice(Math.max(status, 1) + 1, grade),
    grades,
    hasWorkflow: firstDate > grade + 3,
    canChange: firstDate > grade + 2 ? firstDate - 1 : -1,
    submitted: secondDate === undefined ? -1 : firstDate,
    graded: secondDate ?? firstDate,
  };
}

/** Finds Moodle's word for "no" among its answers. In a language that is not known, it is the rarer word. */
export function wordForNo(answers: readonly string[]): string | undefined {
  const [usual, rare, third] = byFrequency(answers);
  const isIn = (words: string[], word = ""): boolean =>
    words.includes(word.normalize().toLowerCase());
  const known = [usual, rare].find((word) => isIn(NO, word));
  if (known !== undefined || third !== undefined) return known;
  return isIn(YES, rare) ? usual : rare;
}

/** Finds Moodle's words for work that is submitted. In a language that is not known, they are those of most rows. */
export function wordsForSubmitted(statuses: readonly string[]): string | undefined {
  const all = byFrequency(statuses);
  const isUsual = (words: string): boolean =>
    statuses.filter((status) => status === words).length > (2 / 3) * statuses.length;
  return all.find((words) => SUBMITTED.test(words)) ?? all.find(isUsual);
}

/** Says what follows from a status, if its words are known. */
export function meaningOf(status: string): string | undefined {
  if (/^(draft|entwurf|brouillon|borrador|черновик)/i.test(status))
    return "this is a draft, which the student may still change";
  if (/^(reopened|erneut geöffnet|rouvert|reabiert|возобновлено)/i.test(status))
    return "the attempt was reopened, so a grade goes to the new attempt";
  return undefined;
}

export function isLateStatus(status: string): boolean {
  return /\d \w+ late\b|zu spät|en retard|Срок выполнения закончился/i.test(status);
}

function byFrequency(words: readonly string[]): string[] {
  const groups = [...groupBy(words, (word) => word)];
  return groups.sort((a, b) => b[1].length - a[1].length).map(([word]) => word);
}
