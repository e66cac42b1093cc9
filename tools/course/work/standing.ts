// Which work stands? This is the one place that answers it, in a course and outside one.

import { hash } from "../../hash";
import { listed } from "../../lists";
import type { Submission } from "../../lms/download/submission";
import type { Job } from "../../marker/mark";
import { ROLES } from "../../marker/run/child/protocol";
import { isSource, type Sources } from "../../marker/sources";
import { merged } from "./merge";
import { doubtOnOrder, inOrder, isSameSystem, latestFromLms, type UploadFacts } from "./order";
import { readSources } from "./read";
import { keeping, rivalsIn } from "./rivals";

export interface OpenedUpload extends UploadFacts {
  readonly sources: Sources;
}

/** A person's word on which work stands. */
export interface Choice {
  /** The id of the upload that stands, and of all that there were at the time, or only of the last. */
  readonly stands: string;
  readonly over: readonly string[] | string;
  /** Among differing copies in it, the paths of the files that stand. */
  readonly files: readonly string[];
}

export interface WorkQuestion {
  readonly about: "copies" | "order";
  readonly text: string;
  /** The names of copies, or the numbers of uploads. */
  readonly choices: readonly string[];
}

/** The files that stand or, while there is a question, those that it is about. */
export interface Work {
  readonly sources: Sources;
  /** The ids of the latest upload that counts: one for each time that it was marked. */
  readonly latest: readonly string[];
  readonly question?: WorkQuestion;
}

const MOST_NAMED = 6;

export function fingerprintOf({ files, others, packed }: Sources): string {
  const texts = [...files].map(([path, text]) => [path, text.replaceAll("\r\n", "\n")]);
  return hash([texts.sort(), others.toSorted(), packed]);
}

/** The same for the same code, under any names and beside any other files. */
export function codeIn({ files, isMarkable, packed }: Sources): string {
  const texts = [...files].filter(([path]) => isSource(path)).map(([, text]) => text);
  return hash([texts.map((text) => text.replaceAll("\r\n", "\n")).sort(), isMarkable || packed]);
}

/** Reads the work that stands in one submission, where there is nobody to ask. */
export async function readWork({ uploads }: Submission): Promise<Sources> {
  const opened: OpenedUpload[] = [];
  for (const [i, upload] of uploads.entries()) {
    const sources = await readSources(upload);
    opened.push({
      ...upload,
      id: `${i}`,
      arrived: 1,
      fingerprint: fingerprintOf(sources),
      sources,
    });
  }
  return unlessAsked(standingWork(opened));
}

/** Returns the files to mark. Work with a question is not marked, and says what to do about it. */
export function unlessAsked({ sources, question }: Work): Sources {
  if (!question) return sources;
  return withheld(
    sources,
    `${question.text}; keep only the one that is meant or, if they are different students', give this folder as a path of its own`,
  );
}

export function withheld(sources: Sources, why: string): Sources {
  return { ...sources, isMarkable: false, doubts: [why] };
}

/** Works out what stands from all of a student's uploads, which may be given in any order. */
export function standingWork(uploads: readonly OpenedUpload[], choice?: Choice): Work {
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
  const work = isChosen ? keeping(files, whole) : whole;
  const number = ({ id }: OpenedUpload): string => `${placeOf(id) + 1}`;
  const notes = [...work.notes, ...repairsIn(work)];
  if (all.length > 1) {
    const which = isChosen && stands < all.length - 1 ? `upload ${stands + 1}` : "the latest";
    notes.push(`marked ${which} of ${all.length} uploads`);
  }
  const doubts = [...work.doubts];
  if (!isChosen && !work.isMarkable && order.slice(0, -1).some(({ sources }) => sources.isMarkable))
    doubts.push("an earlier upload could be opened");
  const latest = order.at(-1)!;
  const rivals = order.slice(0, -1).filter((one) => !wasPassedOver(one));
  const why = (rival: OpenedUpload): string | undefined =>
    isChosen && !rival.origin
      ? "one was given to this student after the other was chosen"
      : doubtOnOrder(latest, rival);
  return {
    sources: { ...work, notes, doubts, late: latestFromLms(counted.flat())?.late },
    latest: counted.at(-1)!.map(({ id }) => id),
    question: questionOnOrder(order, rivals, why, number) ?? questionOnCopies(work),
  };
}

/** The order matters only if another would give other code. */
function questionOnOrder(
  order: readonly OpenedUpload[],
  earlier: readonly OpenedUpload[],
  why: (rival: OpenedUpload) => string | undefined,
  number: (upload: OpenedUpload) => string,
): WorkQuestion | undefined {
  const latest = order.at(-1)!;
  const codeIfLast = (last: OpenedUpload): string =>
    codeIn(merged([...order.filter((one) => one !== last), last].map(({ sources }) => sources)));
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

function questionOnCopies(work: Sources): WorkQuestion | undefined {
  const choices = rivalsIn(work).map(({ name }) => name);
  if (choices.length === 0) return undefined;
  const names = choices
    .slice(0, MOST_NAMED)
    .map((name) => (name === "." ? "the top folder (.)" : name));
  if (choices.length > MOST_NAMED) names.push(`${choices.length - MOST_NAMED} more`);
  const unopened = work.unopened.map((sentence) => ` (${sentence})`).join("");
  const text = `there are differing copies of the work: ${listed(names)}${unopened}`;
  return { about: "copies", text, choices };
}

function repairsIn({ roles }: Sources): string[] {
  const repaired = ROLES.filter((role) => roles[role] && roles[role] !== `${role}.ts`);
  return repaired.map((role) => `read ${roles[role]} as ${role}.ts`);
}

/** Tells whether an upload that could not be opened is the same as another, which could. */
function isOpened(upload: OpenedUpload, other: OpenedUpload): boolean {
  if (upload.sources.isMarkable || !other.sources.isMarkable) return false;
  const isSameRank =
    upload.rank !== undefined && isSameSystem(upload, other) && upload.rank === other.rank;
  return isSameRank || (!!upload.sources.packed && upload.sources.packed === other.sources.packed);
}

export function jobOf(submission: Submission): Job {
  return { id: submission.name, read: () => readWork(submission) };
}
