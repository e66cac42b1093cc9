// The rules of docs/course.md for one student, written from the docs and apart from the code.
// A student is { uploads, decisions, hasDoubt }, and settings are { marks, gate, partialCredit, ownMove }, with
// every item's maximum. A course is its settings with its `rulings`, which give a mark by check.

import { isDeepStrictEqual as same } from "node:util";

const FILE_OF = { die: "Die.ts", player: "Player.ts" };
const MACHINE = ["die", "player", "game"];
export const ITEMS = [...MACHINE, "methods", "turn", "docs"];

const itemsOf = (settings) => ITEMS.filter((item) => settings.marks[item] > 0);
const byItem = (items, markOf) =>
  Object.fromEntries(items.map((item) => [item, markOf(item)]).filter(([, n]) => n !== undefined));

// Which work stands. An upload is { id, arrived, rank, files }, with no files if it cannot be opened.

/** In order of arrival, except that an upload goes before the first one that the LMS puts after it. */
function inOrder(uploads) {
  const order = [];
  for (const upload of [...uploads].sort((a, b) => a.arrived - b.arrived)) {
    if (order.some(({ id }) => id === upload.id)) continue;
    const later = order.findIndex(({ rank }) => rank > upload.rank);
    order.splice(later < 0 ? order.length : later, 0, upload);
  }
  return order;
}

export function workOf({ uploads }) {
  const order = inOrder(uploads);
  const work = Object.assign({}, ...order.map(({ files }) => files));
  const latest = order.at(-1);
  return latest && !latest.files ? { ...work, unopened: latest.id } : work;
}

export function receive(student, upload) {
  return { ...student, uploads: [...student.uploads, upload] };
}

// What is their mark.

const CHECKS = [
  "die.even",
  "die.range",
  "player.even",
  "game.winner",
  "turn.move",
  "turn.ownMove",
  "turn.plays",
];
const DETAILS = ["die.even", "player.even", "turn.move"];

/** Each text names at most one check. A file that is missing fails them all. */
function faultIn(work, item, { ownMove }) {
  const text = work[FILE_OF[item] ?? "SLGame.ts"];
  if (text === undefined) return "all";
  const fault = CHECKS.find((check) => check.startsWith(`${item}.`) && text.includes(check));
  return fault === "turn.ownMove" && !ownMove ? undefined : fault;
}

function markerMark(work, item, course) {
  const fault = faultIn(work, item, course);
  if (work.unopened || fault === "turn.plays") return undefined;
  if (!fault) return course.marks[item];
  return course.partialCredit && DETAILS.includes(fault) ? course.marks[item] / 2 : 0;
}

export function ruledMark(work, item, course) {
  const ruling = !work.unopened && course.rulings[faultIn(work, item, course)];
  return ruling?.max === course.marks[item] ? ruling.mark : undefined;
}

const lasting = (decision, settings) =>
  byItem(itemsOf(settings), (item) =>
    decision?.saw.marks[item] === settings.marks[item] ? decision.marks[item] : undefined,
  );

function markingOf(work, given, course) {
  const items = itemsOf(course);
  const markOf = (item) =>
    given[item] ?? ruledMark(work, item, course) ?? markerMark(work, item, course);
  const gated = items.filter((item) => !MACHINE.includes(item));
  const isClosed =
    course.gate &&
    gated.length > 0 &&
    items.some((item) => MACHINE.includes(item) && markOf(item) === 0);
  const heldBack = isClosed && !work.unopened ? gated.filter((item) => !(item in given)) : [];
  const marks = byItem(items, (item) => (heldBack.includes(item) ? 0 : markOf(item)));
  return { marks, isWhole: items.every((item) => item in marks), isClosed, heldBack };
}

const markingAfter = (decision, work, course) => markingOf(work, lasting(decision, course), course);

const latest = ({ decisions }) =>
  decisions
    .filter(({ id }) => !decisions.some(({ follows }) => follows.includes(id)))
    .sort((a, b) => a.id - b.id);

/** What a decision says, with what the marker then said. */
function said({ work, saw, marks, adjust, comment, settles, wasClosed }) {
  const found = itemsOf(saw).map((item) => [
    markerMark(work, item, saw),
    work.unopened ?? faultIn(work, item, saw),
  ]);
  // A missing file fails every check that the settings have, each with its worth.
  const checks = found.some(([, fault]) => fault === "all") && [
    saw.partialCredit,
    saw.ownMove && found.length > 4 && !work["SLGame.ts"],
  ];
  return [work, saw.marks, saw.gate, found, checks, marks, adjust, comment, settles, wasClosed];
}

/** Two that say the same are one. */
export const standing = (student) =>
  latest(student).filter(
    (one, i, all) => !all.slice(i + 1).some((other) => same(said(one), said(other))),
  );

function hasChanged(decision, work, course) {
  if (!same(decision.work, work) || !same(decision.saw.marks, course.marks)) return true;
  const now = markingAfter(decision, work, course);
  const seen = markingAfter(decision, work, { ...decision.saw, rulings: course.rulings });
  const isOpened = decision.wasClosed && !now.isClosed;
  const differs = !same([now.marks, now.heldBack], [seen.marks, seen.heldBack]);
  return decision.settles && (isOpened || differs || !now.isWhole);
}

function stateOf(student, course) {
  const [decision, rival] = standing(student);
  const work = workOf(student);
  if (rival) return "clash";
  if (decision && hasChanged(decision, work, course)) return "changed";
  if (decision) return decision.settles ? "settled" : "to do";
  if (work.unopened) return "not marked";
  const isForPerson = itemsOf(course).some((item) => !MACHINE.includes(item));
  return isForPerson || student.hasDoubt ? "to do" : "final";
}

/** Tells whether Agree settles a student. */
export function isRoutine(student, course) {
  const [decision] = standing(student);
  const work = workOf(student);
  const { isWhole, isClosed } = markingAfter(decision, work, course);
  const needsLook = isClosed || student.hasDoubt;
  if (!isWhole || work.unopened) return false;
  if (!decision) return stateOf(student, course) === "to do" && !needsLook;
  return (
    stateOf(student, course) === "changed" &&
    decision.settles &&
    same([decision.work, decision.marks], [work, {}]) &&
    (decision.wasClosed === isClosed || !needsLook)
  );
}

/** The student's state, comment and, if they have a mark to give, their other cells in marks.csv. */
export function rowOf(student, settings, acceptSuggestions) {
  const [decision] = standing(student);
  const marking = markingAfter(decision, workOf(student), settings);
  const state = stateOf(student, settings);
  const given = ["settled", "final", ...(acceptSuggestions ? ["to do", "changed"] : [])];
  const { adjust = 0, comment = "" } = (state !== "clash" && decision) || {};
  if (!given.includes(state) || !marking.isWhole) return { state, comment };
  const sum = (marks) => ITEMS.reduce((total, item) => total + (marks[item] ?? 0), 0);
  const total = Math.min(Math.max(sum(marking.marks) + adjust, 0), sum(settings.marks));
  return { state, ...marking.marks, adjust, total, comment };
}

// Settling.

/** The student after a decision made at the time `id`, or undefined if it must be refused. */
export function decide(student, settings, changes, id) {
  const { keep, reopen } = changes;
  const rivals = standing(student);
  if (keep && (rivals.length < 2 || keep > rivals.length)) return undefined;
  const chosen = keep ? [rivals[keep - 1]] : rivals;
  const [outcome, ...others] = (chosen.length ? chosen : [undefined]).map((last) => ({
    marks: { ...lasting(last, settings), ...changes.marks },
    adjust: changes.adjust ?? last?.adjust ?? 0,
    comment: changes.comment ?? last?.comment ?? "",
  }));
  if (others.some((other) => !same(other, outcome))) return undefined;

  const work = workOf(student);
  const before = markingAfter(chosen[0], work, settings);
  const after = markingOf(work, outcome.marks, settings);
  if (work.unopened && !after.isWhole && !reopen) return undefined;
  const isUnseen = !after.isClosed && before.heldBack.some((item) => !(item in outcome.marks));
  const settles = !reopen && !isUnseen && after.isWhole;
  const follows = latest(student).map((rival) => rival.id);
  const seen = { saw: settings, stood: after.marks, wasClosed: after.isClosed };
  const decision = { id, follows, work, ...seen, ...outcome, settles };
  return { ...student, decisions: [...student.decisions, decision] };
}

// Two assistants.

export const merge = (ours, theirs) => ({
  uploads: [...new Set([...ours.uploads, ...theirs.uploads])],
  decisions: [...new Set([...ours.decisions, ...theirs.decisions])],
});
