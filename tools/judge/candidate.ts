// Runs someone's program on one board, with the user's own rights, and ends all that it started.

import type { ChildProcessByStdio } from "node:child_process";
import { closeSync, existsSync, mkdtempSync, openSync, symlinkSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join, resolve, win32 } from "node:path";
import type { Readable } from "node:stream";
import spawn from "cross-spawn";
import { quote } from "../../internal/errors";
import { afterSecondsAwake } from "../clock";
import { put, remove } from "../files/save";
import { TAG, treeKiller } from "./killTree";

export interface ProgramRun {
  readonly stdout: string;
  readonly stderr: string;
  /** How it went wrong, if it did not end by itself with status 0. */
  readonly failure?: { readonly kind: "crash" | "hang" | "flood"; readonly words: string };
}

type RunningProgram = ChildProcessByStdio<null, Readable, Readable>;

const MAX_OUTPUT = 2 ** 20;
/** The status with which Windows' shell says that there is no such program. */
const NOT_A_COMMAND = 9009;

export interface ProgramOptions {
  readonly seconds: number;
  /** The file that the program opens for itself. It is then run in a scratch folder that holds that file. */
  readonly boardFile?: string;
}

/**
 * Runs a program on an input. When the input's format is only a guess, the time limit is shorter, as a
 * wrong format often makes a program hang.
 */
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
    const began = performance.now();
    const allowed = isGuess ? Math.min(seconds, Math.max(seconds / 4, 3 * longest)) : seconds;
    const added = isArguments ? input.trimEnd().split("\n") : [];
    const run = await runOnce([...command, ...added], isArguments ? "" : input, {
      seconds: allowed,
      boardFile,
    });
    if (run.failure?.kind !== "hang")
      longest = Math.max(longest, (performance.now() - began) / 1000);
    return run;
  };
}

async function runOnce(
  command: readonly string[],
  input: string,
  { seconds, boardFile }: ProgramOptions,
): Promise<ProgramRun> {
  const scratch = mkdtempSync(join(tmpdir(), "snakes-judge-"));
  const child = start(command, input, scratch, boardFile);
  const endAll = treeKiller(child.pid, scratch);
  const cleanUp = (): void => {
    endAll();
    remove(scratch);
  };
  process.on("exit", cleanUp);
  try {
    return await watch(child, command[0]!, seconds, endAll);
  } finally {
    process.off("exit", cleanUp);
    cleanUp();
  }
}

/** Writes the board in the scratch folder, and starts the program on it. */
function start(
  command: readonly string[],
  input: string,
  scratch: string,
  boardFile: string | undefined,
): RunningProgram {
  const file = join(scratch, boardFile ?? "boardConfig.txt");
  put(file, input);
  const isInScratch = boardFile !== undefined;
  // From another folder, the command must still find the user's files and packages.
  if (isInScratch && existsSync("node_modules") && !existsSync(join(scratch, "node_modules")))
    symlinkSync(resolve("node_modules"), join(scratch, "node_modules"), "junction");
  const [program, ...args] = command.map((word, i) => {
    const isLocal = i === 0 ? isLocalProgram(word) : existsSync(word);
    const placed = isInScratch && isLocal && word !== boardFile ? resolve(word) : word;
    return placed.replaceAll("{board}", () => file);
  });
  const usesStdin = !isInScratch && !command.some((word) => word.includes("{board}"));
  // A file, because Node's pipes are sockets, which a program cannot open as /dev/stdin.
  const stdin = openSync(usesStdin ? file : devNull, "r");
  const child = spawn(program!, args, {
    stdio: [stdin, "pipe", "pipe"],
    cwd: isInScratch ? scratch : undefined,
    // Unbuffered, so that what came before a hang can be read.
    env: { ...process.env, PYTHONUNBUFFERED: "1", [TAG]: scratch },
    detached: process.platform !== "win32", // A process group of its own.
  });
  closeSync(stdin);
  return child as RunningProgram;
}

/** Windows also finds a program in the working folder, with or without its extension. */
function isLocalProgram(word: string): boolean {
  const isThere = (end: string): boolean => existsSync(word.endsWith(end) ? word : word + end);
  return (
    /[/\\]/.test(word) || (process.platform === "win32" && [".cmd", ".bat", ".exe"].some(isThere))
  );
}

/** Collects a program's output until it ends, or is stopped at a limit. */
async function watch(
  child: RunningProgram,
  name: string,
  seconds: number,
  endAll: () => void,
): Promise<ProgramRun> {
  const output = { stdout: "", stderr: "" };
  let stopped: ProgramRun["failure"];
  const stop = (kind: "hang" | "flood", words: string): void => {
    if (child.exitCode === null) stopped ??= { kind, words };
    endAll();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
      if (output[stream].length > MAX_OUTPUT) stop("flood", "printed over 1 MB, and was stopped");
    });
  }
  const cancel = afterSecondsAwake(seconds, () => stop("hang", `did not end within ${seconds} s`));
  const [code, signal] = await new Promise<[number | null, string | null]>((done, fail) => {
    child.on("exit", endAll).on("close", (...ending) => done(ending));
    child.on("error", (error: NodeJS.ErrnoException) =>
      fail(new Error(`${name}: it cannot be run (${error.code})`)),
    );
  }).finally(cancel);

  if (code === NOT_A_COMMAND) throw new Error(`${name}: it cannot be run (ENOENT)`);
  if (stopped) {
    // Drop a last line that was cut short, as it cannot be judged.
    const stdout = output.stdout.slice(0, output.stdout.lastIndexOf("\n") + 1);
    return { ...output, stdout, failure: stopped };
  }
  if (code === 0) return output;
  const words = `crashed, with ${signal ?? `status ${code}`}`;
  return { ...output, failure: { kind: "crash", words } };
}
