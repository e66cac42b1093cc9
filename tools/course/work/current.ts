// Decides which of a student's uploads is their current work, with or without a course.

import { listed } from "../../lists";
import type { Submission } from "../../lms/download/submission";
import type { Job } from "../../marker/mark";
import { ROLES } from "../../marker/run/child/protocol";
import { markerInput, type WorkFiles } from "./files";
import { codeHash, uploadHash } from "./hashes";
import { merged } from "./merge";
import { doubtOnOrder, inOrder, isSameSystem, latestFromLms, type UploadFacts } from "./order";
import { readSources } from "./read";
import { versionsIn, withOnlyVersion } from "./versions";

export interface OpenedUpload extends UploadFacts {
  readonly sources: WorkFiles;
}

/** A person's answer to "Which work?" */
export interface Choice {
  /**
   * The id of the chosen upload. `over` has the ids that there were to choose from or, in old answers,
   * the last of them.
   */
  readonly stands: string;
  readonly over: readonly string[] | string;
  /** The paths of the chosen files, if the upload has several versions. */
  readonly files: readonly string[];
}

export interface WorkQuestion {
  readonly about: "copies" | "order";
  readonly text: string;
  /** The names of copies, or the numbers of uploads. */
  readonly choices: readonly string[];
}

/** The files to mark or, while there is a question, the files that it is about. */
export interface CurrentWork {
  readonly sources: WorkFiles;
  /** The ids of the current upload. It has several if the same files were marked more than once. */
  readonly latest: readonly string[];
  readonly question?: WorkQuestion;
}

const MOST_NAMED = 6;

/** Reads one submission's current work, outside a course. */
export async function readWork({ uploads }: Submission): Promise<WorkFiles> {
  const opened: OpenedUpload[] = [];
  for (const [i, upload] of uploads.entries()) {
    const sources = await readSources(upload);
    opened.push({
      ...upload,
      id: `${i}`,
      arrived: 1,
      fingerprint: uploadHash(sources),
      sources,
    });
  }
  return unlessAsked(currentWork(opened));
}

/** Returns the files to mark. Work with a question is not marked, and says what to do about it. */
export function unlessAsked({ sources, question }: CurrentWork): WorkFiles {
  if (!question) return sources;
  return withheld(
    sources,
    `${question.text}; keep only the one that is meant or, if they are different students', give this folder as a path of its own`,
  );
}

export function withheld(sources: WorkFiles, why: string): WorkFiles {
  return { ...sources, isMarkable: false, doubts: [why] };
}

/** The uploads may be given in any order. */
export function currentWork(uploads: readonly OpenedUpload[], choice?: Choice): CurrentWork {
  const all = inOrder(uploads);
  const placeOf = (id?: string): number =>
    all.findIndex((same) => same.some((one) => one.id === id));
  const { over = [], files = [] } = choice ?? {};
  const stands = placeOf(choice?.stands);
  const wasPassedOver = ({ id }: OpenedUpload): boolean =>
    stands >= 0 &&
    placeOf(id) !== stands &&
    (typeof over === "string"
      ? placeOf(id) <= placeOf(over)
      : over.some((one) => placeOf(one) === placeOf(id)));
  // Earlier uploads still supply any file that the chosen one lacks.
  const counted = all.filter(([first], i) => i < stands || !wasPassedOver(first!));
  const isChosen = counted.at(-1) === all[stands];
  const order = counted
    .map((same) => same[0]!)
    .filter((upload, _, others) => !others.some((other) => isOpened(upload, other)));

  const whole = merged(order.map(({ sources }) => sources));
  const work = isChosen ? withOnlyVersion(files, whole) : whole;
  const number = ({ id }: OpenedUpload): string => `${placeOf(id) + 1}`;
  const notes = [...work.notes, ...repairsIn(work)];
  if (all.length > 1) {
    const which = isChosen && stands < all.length - 1 ? `upload ${stands + 1}` : "the latest";
    notes.push(`marked ${which} of ${all.length} uploads`);
  }
  const doubts = [...work.doubts];
  if (!isChosen && !work.isMarkable && order.slice(0, -1).some(({ sources }) => sources.isMarkable))
    doubts.push(
      "an earlier upload can be opened; in a course, snakes settle with --work can choose it",
    );
  const latest = order.at(-1)!;
  const rivals = order.slice(0, -1).filter((one) => !wasPassedOver(one));
  const why = (rival: OpenedUpload): string | undefined =>
    isChosen && !rival.origin
      ? "one was matched to this student after you had chosen the other"
      : doubtOnOrder(latest, rival);
  return {
    sources: { ...work, notes, doubts, late: latestFromLms(counted.flat())?.late },
    latest: counted.at(-1)!.map(({ id }) => id),
    question: questionOnOrder(order, rivals, why, number) ?? questionOnCopies(work),
  };
}

/** Asks which upload is the latest, but only if the answer would change the code that is marked. */
function questionOnOrder(
  order: readonly OpenedUpload[],
  earlier: readonly OpenedUpload[],
  why: (rival: OpenedUpload) => string | undefined,
  number: (upload: OpenedUpload) => string,
): WorkQuestion | undefined {
  const latest = order.at(-1)!;
  const codeIfLast = (last: OpenedUpload): string =>
    codeHash(merged([...order.filter((one) => one !== last), last].map(({ sources }) => sources)));
  const lastFromElsewhere = earlier.findLast((one) => !isSameSystem(one, latest));
  const rivals = earlier
    .filter(
      (one) => [earlier.at(-1), lastFromElsewhere].includes(one) || one.arrived === latest.arrived,
    )
    .filter((one) => why(one) && codeIfLast(one) !== codeIfLast(latest));
  if (rivals.length === 0) return undefined;
  const choices = [...rivals, latest].map(number);
  const names = [...rivals, latest].map(
    (one) => number(one) + (one.from ? ` (from ${one.path ?? one.from})` : ""),
  );
  const text = `it is not known which of the uploads ${listed(names)} is the latest, as ${why(rivals.at(-1)!)}`;
  return { about: "order", text, choices };
}

function questionOnCopies(work: WorkFiles): WorkQuestion | undefined {
  const choices = versionsIn(work).map(({ name }) => name);
  if (choices.length === 0) return undefined;
  const names = choices
    .slice(0, MOST_NAMED)
    .map((name) => (name === "." ? "the top folder (.)" : name));
  if (choices.length > MOST_NAMED) names.push(`${choices.length - MOST_NAMED} more`);
  const unopened = work.unopened.map((sentence) => ` (${sentence})`).join("");
  const text = `there are differing copies of the work: ${listed(names)}${unopened}`;
  return { about: "copies", text, choices };
}

function repairsIn({ roles }: WorkFiles): string[] {
  const repaired = ROLES.filter((role) => roles[role] && roles[role] !== `${role}.ts`);
  return repaired.map((role) => `read ${roles[role]} as ${role}.ts`);
}

/** Tells whether an unreadable upload is the same archive as another one, which someone has unpacked. */
function isOpened(upload: OpenedUpload, other: OpenedUpload): boolean {
  if (upload.sources.isMarkable || !other.sources.isMarkable) return false;
  const isSameRank =
    upload.rank !== undefined && isSameSystem(upload, other) && upload.rank === other.rank;
  return isSameRank || (!!upload.sources.packed && upload.sources.packed === other.sources.packed);
}

export function jobOf(submission: Submission): Job {
  return { id: submission.name, read: () => readWork(submission).then(markerInput) };
}
