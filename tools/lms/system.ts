// What every learning management system's module provides. docs/lms.md has their rules.

/** A file or folder at the top of a download. */
export interface DownloadItem {
  readonly name: string;
  readonly isFolder: boolean;
  /** The text of a Blackboard receipt. */
  readonly text?: string;
}

/** What an item's name says. */
export interface ParsedName {
  readonly student: string;
  readonly id?: string;
  /** Set if it is uncertain where the id starts or ends: the part of the name that contains it. */
  readonly prefix?: string;
  /** The name of the attempt's folder, if feedback must go back in it. */
  readonly folder?: string;
  /** The file's own name, or "" for a folder that holds the student's files. */
  readonly name: string;
  /** Set if it is not a file that the student attached. */
  readonly instead?: "a text entry" | "a link" | "a receipt";
  /** Of two copies of a file, the one with the higher rank is the later. NaN if it is unknown. */
  readonly rank?: number;
  readonly late?: boolean;
}

/** What is saved about a student's place in an LMS, so that their mark and feedback can be sent back. */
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
  /**
   * Parses all of a download's names together. It gives undefined for a name that does not follow this
   * LMS's pattern.
   */
  readonly read: (items: readonly DownloadItem[]) => (ParsedName | undefined)[];
  /** Tells whether `read` needs an item's text. */
  readonly isReceipt?: (name: string) => boolean;
  /** Whether the LMS runs names together, as in "leeann", so that two people may get the same one. */
  readonly joinsNames?: boolean;
  /**
   * For an LMS that identifies students by login: lists the logins that an upload's file name could
   * contain, as it may be ambiguous.
   */
  readonly loginsOf?: (origin: Origin) => string[];
  /** Whether a file's time in the zip is when it was handed in. */
  readonly datesFiles?: boolean;
  /** Whether a rank is one file's own id. Otherwise it is the time of an attempt. */
  readonly ranksFiles?: boolean;
  /** Tells whether a name hides who the student is. */
  readonly isAnonymous?: (origin: Origin) => boolean;
  /** Gives each prefix's id, going by all the prefixes of a course. */
  readonly idsOf?: (prefixes: string[]) => Map<string, string>;
  /** Returns the name and text of a student's file in the feedback zip, if the LMS can take one for them. */
  readonly feedbackFile?: (
    origin: Origin,
    text: string,
  ) => { name: string; text: string } | undefined;
  /** Files that the system adds to a download, which are nobody's work. */
  readonly ownFiles?: readonly string[];
}
