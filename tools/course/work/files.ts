// A student's files, with what was found while they were read from a download.

import type { JobInput } from "../../marker/mark";
import { notesOf } from "../../marker/result";
import type { Sources } from "../../marker/sources";

export interface WorkFiles extends Sources {
  /** For files from an LMS: each one's place in the LMS's order, by path. */
  readonly ranks: Readonly<Record<string, number>>;
  /** False if what could not be opened may be the work itself. */
  readonly isMarkable: boolean;
  /** Notes on how the files were found and read, such as a name that was corrected. */
  readonly notes: string[];
  /** A sentence about each thing that may hold work but could not be opened. */
  readonly unopened: string[];
  /** A hash of the unopened files, to recognise the same archive after someone has unpacked it. */
  readonly packed?: string;
  /** Why a person should check that the right files were marked. */
  readonly doubts: string[];
  readonly late?: boolean;
}

export function markerInput(work: WorkFiles): JobInput {
  const notes = [
    ...notesOf("late", work.late ? ["the download labels this as late"] : []),
    ...notesOf("doubt", [...work.unopened, ...work.doubts]),
    ...notesOf("remark", work.isMarkable ? work.notes : []),
  ];
  return { sources: work, isMarkable: work.isMarkable, notes };
}
