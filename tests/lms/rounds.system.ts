// Random rounds against a stand-in for each LMS. What is expected is kept apart from the course.

import { courseOf } from "../course/courses";
import { reply, settle } from "../course/quick";
import { fc } from "../support/properties";
import { heldIn, Lms, NAMES, PEOPLE, sentIn } from "./standIn";

const person = fc.nat(PEOPLE.length - 1);
const step = (does, fields) => fc.record({ does: fc.constant(does), i: person, ...fields });
const STEP = fc.oneof(
  { weight: 3, arbitrary: step("settle", { mark: fc.constantFrom(10, 9, 8, 8.25) }) },
  step("comment", { words: fc.constantFrom("One", "Two") }),
  // A person may type a mark that the course has also given, or clear the cell.
  { weight: 2, arbitrary: step("type", { mark: fc.constantFrom(undefined, 0, 10, 9, 8) }) },
  step("send"),
  {
    weight: 4,
    arbitrary: step("export", {
      isUploaded: fc.constantFrom(true, true, false),
      saysSo: fc.boolean(),
      looksFirst: fc.boolean(),
    }),
  },
);

async function play(name, steps) {
  const lms = new Lms(name, courseOf());
  if (name === "Canvas") lms.late = new Set([0, 1]);
  await lms.handIn(PEOPLE.map(() => ""));
  /** By person: the settled mark and comment, and the last mark in an export that nobody has disowned. */
  const [marks, comments] = [[], []];
  let [sent, sentBefore] = [[], []];
  /** By person: whether the cell is a person's or a policy's, the one last listed, and those overruled. */
  const [isTyped, listed] = [[], new Map()];
  const overruled = PEOPLE.map(() => new Set());
  let isLastLost = false;
  let isAnyLost = false;

  /** No program can tell typing that leaves an untouched cell empty, or restores the last export's mark. */
  const isSomeonesGrade = (i) => isTyped[i] && lms.grades[i] !== sent[i];

  async function round({ isUploaded, saysSo, looksFirst }) {
    const notUploaded = isLastLost && saysSo;
    if (notUploaded) sent = sentBefore;
    isAnyLost ||= isLastLost && !saysSo;
    const file = { ...lms.download(), notUploaded };
    const look = looksFirst && (await lms.export(file));
    const done = await lms.export(file);
    if (look) expect([look.rows, look.texts]).toEqual([done.rows, done.texts]);
    listed.clear();
    PEOPLE.forEach((who, i) => {
      if (heldIn(done).some((line) => line.split(" has ")[0].includes(who)))
        listed.set(i, lms.grades[i]);
      if (!marks[i]) expect([done.rows[i], done.texts[i]]).toEqual([undefined, undefined]);
      if (done.rows[i] && isSomeonesGrade(i)) expect([...overruled[i]]).toContain(lms.grades[i]);
    });
    [sentBefore, sent] = [sent, PEOPLE.map((_, i) => (done.rows[i] ? marks[i] : sent[i]))];
    isLastLost = !isUploaded && done.texts.some(Boolean);
    if (!isUploaded) return;

    lms.upload(done);
    PEOPLE.forEach((_, i) => {
      if (done.rows[i]) {
        isTyped[i] = lms.late.has(i);
        overruled[i].clear();
      }
      if (!marks[i] || listed.has(i)) return;
      if (done.rows[i] || !lms.late.has(i))
        expect(lms.grades[i]).toBe(marks[i] - Number(lms.late.has(i)));
      if (isAnyLost) return;
      expect(lms.feedback[i].at(-1)).toContain(`Total: ${marks[i]} of 10`);
      expect(lms.feedback[i].at(-1).match(/One|Two/)?.[0]).toBe(comments[i]);
    });
    expect(sentIn(await lms.export())).toEqual(["", ""]);
  }

  const last = { does: "export", isUploaded: true, saysSo: true };
  for (const { does, i, mark, words, ...how } of [...steps, last]) {
    if (does === "export") await round(how);
    else if (does === "type") {
      lms.set(i, mark);
      isTyped[i] = true;
    } else if (does === "send" && listed.has(i)) {
      await reply(lms.course, lms.id(i), { send: true });
      overruled[i].add(listed.get(i));
    } else if (does !== "send") {
      [marks[i], comments[i]] = [mark ?? marks[i] ?? 10, words ?? comments[i]];
      await settle(lms.course, lms.id(i), { adjust: marks[i] - 10, comment: comments[i] });
    }
  }
}

test.each(NAMES)(
  "%s: no person's grade is replaced unasked, every mark arrives or is listed, and nothing is sent twice",
  (name) =>
    fc.assert(
      fc.asyncProperty(fc.array(STEP, { minLength: 8, maxLength: 30, size: "max" }), (steps) =>
        play(name, steps),
      ),
      { numRuns: Number(process.env.RUNS ?? 25) },
    ),
  600_000,
);
