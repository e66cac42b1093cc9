// What collecting gives: whose files are whose.

import type { Item, Origin } from "../../lms/system";
import type { Entry } from "./entries";

export interface Submission {
  readonly id: string;
  readonly lmsId?: string;
  readonly origin?: Origin;
  readonly late?: boolean;
  /** The folder of students that this one was in, if there were several such folders. */
  readonly section?: string;
  readonly entries: readonly Entry[];
  /** What came in place of files, or beside them, that only a person can follow up. */
  readonly instead?: string;
  /** Why the wrong files may have been chosen. */
  readonly doubt?: string;
}

/** A file, or a folder with all that is in it. */
export interface Part extends Item {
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
