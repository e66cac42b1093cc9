// Runs someone's program on one board, with the user's own rights, and ends all that it started.

import type { ChildProcessByStdio } from "node:child_process";
import { closeSync, existsSync, mkdtempSync, openSync, symlinkSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join, resolve, win32 } from "node:path";
import type { Readable } from "node:stream";
import spawn from "cross-spawn";
import { quote } from "../../internal/errors";
import { put } from "../files/save";
import { remove } from "../files/tempFiles";
import { TAG, treeKiller } from "./killTree";

export interface ProgramRun {
  readonly stdout: string;
  readonly stderr: string;
  /** How it went wrong, if it did not end by itself with status 0. */
  readonly mishap?: { readonly kind: "crash" | "hang" | "flood"; readonly words: string };
}

const MAX_OUTPUT = 2 ** 20;
const TICK_MS = 100;
/** The status with which Windows' shell says that there is no such program. */
const NOT_A_COMMAND = 9009;

export interface ProgramOptions {
  readonly seconds: number;
  /** The file that the program opens for itself. It is then run in a scratch folder that holds that file. */
  readonly boardFile?: string;
}

/** Runs a program on an input. A guess at its input gets less time, since it may well make it hang. */
export type Program = (
  input: string,
  how?: { isArguments?: boolean; isGuess?: boolean },
) => Promise<ProgramRun>;

export function programOf(
  command: readonly string[],
  { seconds, boardFile }: ProgramOptions,
): Program {
  const parts = boardFile?.split(/[/\\]/) ?? [];
  if (
    boardFile !== undefined &&
    (win32.isAbsolute(boardFile) || parts.includes("..") || /^\.?$/.test(parts.at(-1)!))
  )
    throw new Error(
      `--board-file is ${quote(boardFile)}; give a file's path inside the working folder, such as input.txt`,
    );
  let longest = 0;
  return async (input, { isArguments, isGuess } = {}) => {
    const start = performance.now();
    const allowed = isGuess ? Math.min(seconds, Math.max(seconds / 4, 3 * longest)) : seconds;
    const added = isArguments ? input.trimEnd().split("\n") : [];
    const run = await runOnce([...command, ...added], isArguments ? "" : input, {
      seconds: allowed,
      boardFile,
    });
    if (run.mishap?.kind !== "hang")
      longest = Math.max(longest, (performance.now() - start) / 1000);
    return run;
  };
}

/** Windows also finds a program in the working folder, with or without its extension. */
function isLocalProgram(word: string): boolean {
  const isThere = (end: string): boolean => existsSync(word.endsWith(end) ? word : word + end);
  return (
    /[/\\]/.test(word) || (process.platform === "win32" && [".cmd", ".bat", ".exe"].some(isThere))
  );
}

async function runOnce(
  command: readonly string[],
  input: string,
  { seconds, boardFile }: ProgramOptions,
): Promise<ProgramRun> {
  const scratch = mkdtempSync(join(tmpdir(), "snakes-judge-"));
  const file = join(scratch, boardFile ?? "boardConfig.txt");
  put(file, input);
  const isInScratch = boardFile !== undefined;
  // From another folder, the command must still find the user's files and packages.
  if (isInScratch && existsSync("node_modules") && !existsSync(join(scratch, "node_modules")))
    symlinkSync(resolve("node_modules"), join(scratch, "node_modules"), "junction");
  const placed = (word: string, i: number): string =>
    isInScratch && word !== boardFile && (i > 0 ? existsSync(word) : isLocalProgram(word))
      ? resolve(word)
      : word;
  const [program, ...args] = command.map((word, i) =>
    placed(word, i).replaceAll("{board}", () => file),
  );
  const usesStdin = !isInScratch && !command.some((word) => word.includes("{board}"));
  // A file, because Node's pipes are sockets, which a program cannot open as /dev/stdin.
  const stdin = openSync(usesStdin ? file : devNull, "r");
  const child = spawn(program!, args, {
    stdio: [stdin, "pipe", "pipe"],
    cwd: isInScratch ? scratch : undefined,
    // Unbuffered, so that what came before a hang can be read.
    env: { ...process.env, PYTHONUNBUFFERED: "1", [TAG]: scratch },
    detached: process.platform !== "win32", // A process group of its own.
  }) as ChildProcessByStdio<null, Readable, Readable>;
  const endAll = treeKiller(child.pid, scratch);
  closeSync(stdin);
  const cleanUp = (): void => {
    endAll();
    remove(scratch);
  };
  process.on("exit", cleanUp);

  const output = { stdout: "", stderr: "" };
  let mishap: ProgramRun["mishap"];
  const stop = (kind: "hang" | "flood", words: string): void => {
    if (child.exitCode === null) mishap ??= { kind, words };
    endAll();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      if ((output[name] += text).length > MAX_OUTPUT)
        stop("flood", "printed over 1 MB, and was stopped");
    });
  }
  // Ticks, so that a suspended machine uses up no time.
  let ticks = 0;
  const timer = setInterval(
    () => ++ticks * TICK_MS >= seconds * 1000 && stop("hang", `did not end within ${seconds} s`),
    TICK_MS,
  );
  try {
    const [code, signal] = await new Promise<[number | null, string | null]>((done, fail) => {
      child.on("exit", endAll).on("close", (...ending) => done(ending));
      child.on("error", (error: NodeJS.ErrnoException) =>
        fail(new Error(`${command[0]}: it cannot be run (${error.code})`)),
      );
    });
    if (code === NOT_A_COMMAND) throw new Error(`${command[0]}: it cannot be run (ENOENT)`);
    if (code !== 0)
      mishap ??= { kind: "crash", words: `crashed, with ${signal ?? `status ${code}`}` };
    // A line that was cut short says nothing.
    return {
      ...output,
      stdout:
        mishap && mishap.kind !== "crash"
          ? output.stdout.replace(/(?<=^|\n)[^\n]*$/, "")
          : output.stdout,
      mishap,
    };
  } finally {
    clearInterval(timer);
    process.off("exit", cleanUp);
    cleanUp();
  }
}
