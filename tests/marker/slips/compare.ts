// Marks some submissions, and compares each mark with what really happens in the starter.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { DEFAULTS, readCourse } from "../../../tools/course/settings";
import { handoutFiles } from "../../../tools/starter/handout";
import { folderOf, ROOT } from "../../support/helpers";
import { types } from "../../support/sharedMarker";
import { markEach, marksOf } from "../solutions";

types.areChecked = true;

/** The snakes and ladders of boardConfig.txt that are not left out. */
const JUMPS = { 14: 3, 23: 10, 31: 13, 34: 25, 17: 28, 8: 29, 24: 26 };

function isLegalGame(output) {
  const lines = output.trim().split("\n");
  const shown = lines.flatMap((line) =>
    [/(Aaron|Quinn) \(([a-z])\): (\d+)$/.exec(line) ?? []].filter((match) => match[0]),
  );
  const squares = shown.map((match) => Number(match[3]));
  const isLegalTurn = ([, name, symbol], i) => {
    if (name !== ["Aaron", "Quinn"][i % 2] || symbol !== shown[i % 2][2]) return false;
    if (i < 2) return squares[i] === 1;
    const landings = [1, 2, 3, 4, 5, 6].map((face) => Math.min(36, squares[i - 2] + face));
    return landings.some((landing) => (JUMPS[landing] ?? landing) === squares[i]);
  };
  const [, winner, symbol] = shown.at(-1) ?? [];
  return (
    shown.every(isLegalTurn) &&
    squares.indexOf(36) === shown.length - 1 &&
    lines.at(-1) === `WINNER ${winner} ${symbol}`
  );
}

/** Makes a starter that has only the packages which its own package.json names, and what those need. */
function installedStarter() {
  const folder = folderOf(Object.fromEntries(handoutFiles(readCourse())));
  const manifestIn = (path) => JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
  const names = new Set(Object.keys(manifestIn(folder).devDependencies));
  for (const name of names) {
    const [real, link] = [ROOT, folder].map((top) => join(top, "node_modules", name));
    if (!existsSync(real)) continue;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(real, link, "junction");
    for (const other of Object.keys(manifestIn(real).dependencies ?? {})) names.add(other);
  }
  return folder;
}

/** Returns the names of the submissions in each of some groups. Those under `wrong` should be empty. */
export async function compareWithStarter(slips) {
  const results = await markEach(
    slips.map(({ files }) => files),
    { ...DEFAULTS, timeout: 1 },
  );
  const jobs = slips.map(({ files }, i) => ({ files, shouldRun: marksOf(results[i]).game === 2 }));
  const options = { cwd: installedStarter(), input: JSON.stringify(jobs), maxBuffer: 1e9 };
  const real = JSON.parse(
    `${execFileSync(process.execPath, [join(__dirname, "npmStart.js")], options)}`,
  );

  const all = slips.map(({ name }, i) => ({
    name,
    ...results[i],
    ...marksOf(results[i]),
    ...real[i],
  }));
  const namesOf = (test) => all.filter(test).map(({ name }) => name);
  const cannotStart = ({ compiles, stdout }) => !compiles || stdout === "";
  const isBlamedForTypes = ({ items, texts }) =>
    /type error/.test(JSON.stringify([items.map(({ findings }) => findings), texts]));
  return {
    cannotStart: namesOf(cannotStart),
    fullMarks: namesOf(({ total }) => total === 10),
    wrong: {
      unmarked: namesOf(({ total }) => total === null),
      unexplained: namesOf(({ items }) =>
        items.some(({ marks, max, findings }) => (marks ?? max) < max && !findings[0]),
      ),
      earnsGameButCannotStart: namesOf((one) => one.game === 2 && cannotStart(one)),
      blamedForTypesButCompiles: namesOf((one) => one.compiles && isBlamedForTypes(one)),
      earnsAllButIsIllegal: namesOf(
        ({ total, stdout = "" }) => total === 10 && !isLegalGame(stdout),
      ),
    },
  };
}

export function expectAgreement({ cannotStart, fullMarks, wrong }) {
  expect(Object.entries(wrong).filter(([, names]) => names.length > 0)).toEqual([]);
  expect([cannotStart.length > 0, fullMarks.length > 0]).toEqual([true, true]);
}
