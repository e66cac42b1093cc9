// The sandbox's interface to the outside world. The marker's child process and the jest runner each implement
// it.

/** Where a submission seems to be, on every system. */
export const FOLDER = "/marking/work";

export interface Outside {
  /** The path of SLGame.ts, and the text of each data file, by its path in the submission. */
  readonly main: string;
  readonly files: Readonly<Record<string, string>>;
  /** What boardConfig.txt holds, in place of the student's own. */
  readonly boardText?: string;
  readonly random: () => number;
  readonly time: Time;
  /** Carries out a method of the console. */
  readonly log: (method: string, args: unknown[]) => void;
  readonly print: (text: string, stream: "stdout" | "stderr") => void;
  readonly stop: (cause: "exit" | "input" | "loop", detail: string) => never;
  /** Called when the program tries to change a file. No file is changed. */
  readonly onWrite: (path: string) => void;
  /** Called when the board is read by a path that may not work on the student's machine. */
  readonly onLoosePath?: (path: string) => void;
  /** Called when the program uses an API that the sandbox does not provide, before it gets an error. */
  readonly onRefusal: (what: string) => void;
  /** Returns the text of the board under a test, or of a file that the test has named to the program. */
  readonly givenFile?: (path: string) => string | undefined;
  /** Returns what a test has put in place of a module's member. */
  readonly mockOf?: (module: string, member: string) => unknown;
}

export interface Time {
  /** The date, and the milliseconds since the program began. */
  readonly now: () => number;
  readonly elapsed: () => number;
  readonly pause: (delay: number) => void;
  /** Returns a function that cancels the call. */
  readonly schedule: (call: () => void, delay: number, repeats: boolean) => () => void;
}

/** Throws the error for something that the program may not have. */
export type Refuse = (what: string) => never;
