// Runs Node's Windows build under Wine, on a copy of the project that has Windows' packages.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, existsSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderOf, ROOT } from "../support/helpers";

export const NODE = process.env.WINDOWS_NODE ?? join(ROOT, "node_modules/.cache/windows/node.exe");
export const HOME = folderOf();
export const SNAKES = join(HOME, "dist/tools/snakes.js");

/** Wine shows this machine's files as drive Z. */
export const onZ = (path) => `Z:${path.replaceAll("/", "\\")}`;

const env = {
  ...process.env,
  WINEPREFIX: folderOf(),
  WINEDEBUG: "-all",
  WINEPATH: onZ(dirname(NODE)),
  NODE_EXTRA_CA_CERTS: undefined,
};

function prepare(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { env, stdio: "ignore", ...options });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? status}`);
}

beforeAll(() => {
  if (!existsSync(NODE)) throw new Error(`There is no ${NODE}; .ci/run shows how to get it.`);
  const { files } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const path of [...files, "package.json", "package-lock.json", "tsconfig.json"])
    cpSync(join(ROOT, path), join(HOME, path), { recursive: true });
  prepare("npm", ["ci", "--os=win32", "--cpu=x64", "--ignore-scripts"], {
    cwd: HOME,
    env: process.env,
  });
  prepare("wine", ["winecfg", "-v", "win10"]);
  // Wine's own services stay up from here on, and need not start again for each command.
  prepare("wineserver", ["--wait"]);
  prepare("wineserver", ["--persistent"]);
}, 600_000);

/** This must come before the folders are removed, so a test file calls it from within `describe`. */
export const stopWine = () => prepare("wineserver", ["--kill"]);

/** Starts Node. Wine cannot give it a Unix pipe, so its streams are files. */
export function start(args, cwd = HOME) {
  const folder = folderOf({ stdin: "" });
  const stdio = ["stdin", "stdout", "stderr"].map((name, fd) =>
    openSync(join(folder, name), fd ? "w" : "r"),
  );
  const windowsArgs = args.map((arg) => (arg.startsWith("/") ? onZ(arg) : arg));
  const child = spawn("wine", [NODE, ...windowsArgs], { cwd, env, stdio });
  stdio.forEach((fd) => closeSync(fd));
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const ended = once(child, "exit").then(([status]) => ({
    stdout: read("stdout"),
    stderr: read("stderr"),
    status,
  }));
  return { ended, read, kill: () => (child.kill("SIGKILL"), ended) };
}

export const node = (args, cwd) => start(args, cwd).ended;
export const snakes = (args, cwd) => node([SNAKES, ...args], cwd);
