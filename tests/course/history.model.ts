// The rules of docs/course.md for one student, written from the docs and apart from the code.
// A student is { uploads, decisions }, and settings are { marks, gate }, with every item's maximum.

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

function markerMark(work, item, settings) {
  if (work.unopened) return undefined;
  const text = work[FILE_OF[item] ?? "SLGame.ts"];
  return text === undefined || text.includes(`${item}.`) ? 0 : settings.marks[item];
}

const lasting = (decision, settings) =>
  byItem(itemsOf(settings), (item) =>
    decision?.max[item] === settings.marks[item] ? decision.marks[item] : undefined,
  );

/** An agreement ends with new work or any change of maxima. Turning the gate on does not end it. */
const agreedOn = (work, decision, settings) =>
  same(decision?.work, work) && same(decision.max, settings.marks) ? decision.agreed : [];

/** Each item's mark, and the suggestions that wait for someone to agree with them. */
function markingOf(work, given, agreed, settings) {
  const items = itemsOf(settings);
  const markOf = (item) => given[item] ?? markerMark(work, item, settings);
  const isClosed =
    settings.gate && !work.unopened && items.some((i) => MACHINE.includes(i) && markOf(i) === 0);
  const waiting = items.filter(
    (item) => ![...MACHINE, ...agreed].includes(item) && !(item in given),
  );
  const marks = byItem(items, (item) => (isClosed && waiting.includes(item) ? 0 : markOf(item)));
  const isWhole = items.every((item) => item in marks);
  return { marks, isWhole, isClosed, suggested: isClosed ? [] : waiting };
}

const markingAfter = (decision, work, settings) =>
  markingOf(work, lasting(decision, settings), agreedOn(work, decision, settings), settings);

const latest = ({ decisions }) =>
  decisions
    .filter(({ id }) => !decisions.some(({ follows }) => follows.includes(id)))
    .sort((a, b) => a.id - b.id);

const said = (decision) => ({ ...decision, id: 0, follows: 0, agreed: decision.agreed.toSorted() });

/** Two that say the same are one. */
export const standing = (student) =>
  latest(student).filter(
    (one, i, all) => !all.slice(i + 1).some((other) => same(said(one), said(other))),
  );

function stateOf(student, { isWhole, suggested }, settings) {
  const [decision, rival] = standing(student);
  if (rival) return "clash";
  if (!decision && !isWhole) return "not marked";
  if (!decision) return suggested.length ? "to do" : "final";
  if (!same(decision.work, workOf(student)) || !same(decision.max, settings.marks))
    return "changed";
  if (!decision.settles) return "to do";
  return suggested.length ? "changed" : "settled";
}

/** The student's state, comment and, if they have a mark to give, their other cells in marks.csv. */
export function rowOf(student, settings, acceptSuggestions) {
  const [decision] = standing(student);
  const marking = markingAfter(decision, workOf(student), settings);
  const state = stateOf(student, marking, settings);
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
    agreed: ITEMS.filter((item) => last?.agreed.includes(item) && !(item in changes.marks)),
    adjust: changes.adjust ?? last?.adjust ?? 0,
    comment: changes.comment ?? last?.comment ?? "",
  }));
  if (others.some((other) => !same(other, outcome))) return undefined;

  const work = workOf(student);
  const before = markingAfter(chosen[0], work, settings);
  const earlier = agreedOn(work, chosen[0], settings);
  const after = markingOf(work, outcome.marks, earlier, settings);
  const kept = after.isClosed && !before.isClosed ? [] : earlier;
  if (!after.isWhole && !reopen) return undefined;
  const settles = !reopen && !(before.isClosed && after.suggested.length);
  const agreed = settles ? [...kept, ...after.suggested] : kept;
  const follows = latest(student).map((rival) => rival.id);
  const decision = { id, follows, work, max: settings.marks, ...outcome, agreed, settles };
  return { ...student, decisions: [...student.decisions, decision] };
}

// Two assistants.

export const merge = (ours, theirs) => ({
  uploads: [...new Set([...ours.uploads, ...theirs.uploads])],
  decisions: [...new Set([...ours.decisions, ...theirs.decisions])],
});
