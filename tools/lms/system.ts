// What every learning management system's module provides. docs/lms.md has their rules.

/** A file or folder at the top of a download. */
export interface DownloadItem {
  readonly name: string;
  readonly isFolder: boolean;
}

/** What an item's name says. */
export interface ParsedName {
  readonly student: string;
  readonly id?: string;
  /** The part of the name that holds the id, where it is not certain how much of it is the id. */
  readonly prefix?: string;
  /** The name of the attempt's folder, if feedback must go back in it. */
  readonly folder?: string;
  /** The file's own name, or "" for a folder that holds the student's files. */
  readonly name: string;
  /** What it is, if it is not a file of the student's: their typing, or the system's own record. */
  readonly instead?: "a text entry" | "a link" | "a receipt";
  /** Of two copies of a file, the one with the higher rank is the later. NaN if it is unknown. */
  readonly rank?: number;
  readonly late?: boolean;
}

/** What must be remembered of a download, to give a student's mark and feedback back. */
export interface Origin {
  readonly system: string;
  readonly name: string;
  readonly id?: string;
  readonly prefix?: string;
  readonly folder?: string;
  /** The highest rank of their uploads. */
  readonly latest?: number;
  /** The upload under which feedback is best filed. */
  readonly upload?: Pick<ParsedName, "name" | "rank">;
}

export interface System {
  readonly name: string;
  readonly example: string;
  /** Reads all of a download's names together. An item that is not of this system gives nothing. */
  readonly read: (items: readonly DownloadItem[]) => (ParsedName | undefined)[];
  /** Gives the ids in a download that a list of students from elsewhere may also have. */
  readonly publicIds?: (origin: Origin) => string[];
  /** Whether a rank is one file's own id. Otherwise it is the time of an attempt. */
  readonly ranksFiles?: boolean;
  /** Tells whether a name hides who the student is. */
  readonly isAnonymous?: (origin: Origin) => boolean;
  /** Gives each prefix's id, going by all the prefixes of a course and the ids that it is sure of. */
  readonly idsOf?: (prefixes: string[], isKnown: (id: string) => boolean) => Map<string, string>;
  /** Names and words a student's file in the zip of feedback, if they can be given one. */
  readonly feedbackFile?: (
    origin: Origin,
    text: string,
  ) => { name: string; text: string } | undefined;
  /** Whether each student's feedback is also written as a file of its own, beside the zip. */
  readonly keepsFeedbackFolder?: boolean;
  /** Files that the system adds to a download, which are nobody's work. */
  readonly ownFiles?: readonly string[];
}
