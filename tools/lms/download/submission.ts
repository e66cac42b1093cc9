// The types that describe a download once it is split into submissions.

import type { DownloadItem, Origin } from "../system";
import type { Entry } from "./entries";

/** One student's part of a download. */
export interface Submission {
  /** The name in an LMS's download, or the plain folder's own. */
  readonly name: string;
  /** Where a plain folder was, starting with the name of the path that was given. */
  readonly path?: string;
  /** What a plain folder's name has in common with all those beside it. */
  readonly prefix?: string;
  readonly uploads: readonly Upload[];
}

/** What a student handed in at one time. */
export interface Upload {
  readonly entries: readonly Entry[];
  readonly origin?: Origin;
  /** Its place in the LMS's order, or its number as an attempt. The higher is the later. */
  readonly rank?: number;
  readonly late?: boolean;
  /** Describes a link or text entry that was handed in, which only a person can follow up. */
  readonly instead?: string;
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
