// What collecting gives: whose files are whose.

import type { DownloadItem, Origin } from "../../lms/system";
import type { Entry } from "./entries";

/** One student's part of a download. */
export interface Submission {
  /** Their name, with a label after it if a namesake is in the same download. */
  readonly id: string;
  /** Their name alone, if `id` has a label. */
  readonly name?: string;
  readonly lmsId?: string;
  /** The folder of students that this one was in, if there were several such folders. */
  readonly section?: string;
  readonly uploads: readonly Upload[];
}

/** What a student handed in at one time. */
export interface Upload {
  readonly entries: readonly Entry[];
  readonly origin?: Origin;
  /** Its place in the LMS's order, or its number as an attempt. The higher is the later. */
  readonly rank?: number;
  readonly late?: boolean;
  /** Which of several paths it was found at, counting from 0. */
  readonly pathNumber?: number;
  /** What came in place of files, or beside them, that only a person can follow up. */
  readonly instead?: string;
  /** Why the wrong files may have been chosen. */
  readonly doubt?: string;
}

/** A file, or a folder with all that is in it. */
export interface Part extends DownloadItem {
  readonly entries: readonly Entry[];
}

/** A file that is in a download but belongs to no student. */
export interface Stray {
  readonly path: string;
  readonly reason: string;
  /** Whether it may be someone's work. */
  readonly isWork: boolean;
}

export interface Found {
  readonly submissions: readonly Submission[];
  readonly strays: readonly Stray[];
}
