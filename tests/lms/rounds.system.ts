// Random rounds against a stand-in for each LMS. What is expected is kept apart from the course.

import { courseOf } from "../course/courses";
import { listIn, reply, settle } from "../course/quick";
import { fc } from "../support/properties";
import { Lms, NAMES, PEOPLE, sentIn } from "./standIn";

const person = fc.nat(PEOPLE.length - 1);
const STEP = fc.oneof(
  fc.record({ does: fc.constant("settle"), i: person, mark: fc.constantFrom(10, 9, 8.25) }),
  fc.record({ does: fc.constant("comment"), i: person, words: fc.constantFrom("One", "Two") }),
  fc.record({ does: fc.constant("regrade"), i: person, mark: fc.constantFrom(0, 5, 9.5) }),
  fc.record({ does: fc.constant("send"), i: person }),
  { weight: 3, arbitrary: fc.record({ does: fc.constant("export"), isUploaded: fc.boolean() }) },
);

async function play(name, steps) {
  const lms = new Lms(name, courseOf());
  await lms.handIn(PEOPLE.map(() => ""));
  /** By person: the settled mark and comment, a grade set by hand, and the one last listed. */
  const [marks, comments, byHand, shown] = [[], [], [], []];
  const overruled = PEOPLE.map(() => new Set());

  async function round(isUploaded) {
    const done = await lms.export();
    const again = await lms.export();
    expect([again.rows.map(Boolean), again.texts]).toEqual([done.rows.map(Boolean), done.texts]);
    const held = listIn(done, "Not sent");
    PEOPLE.forEach((who, i) => {
      shown[i] = held.some((line) => line.split(" has ")[0].includes(who))
        ? lms.grades[i]
        : undefined;
      if (!marks[i]) expect([done.rows[i], done.texts[i]]).toEqual([undefined, undefined]);
    });
    if (!isUploaded) return;
    lms.upload(done);
    PEOPLE.forEach((_, i) => {
      if (overruled[i].has(byHand[i]) && done.rows[i]) byHand[i] = undefined;
      if (byHand[i] !== undefined) expect(lms.grades[i]).toBe(byHand[i]);
      if (!marks[i]) return;
      expect(shown[i]).toBe(byHand[i]);
      if (byHand[i] !== undefined) return;
      expect(lms.grades[i]).toBe(marks[i]);
      expect(lms.feedback[i].at(-1)).toContain(`Total: ${marks[i]} of 10`);
      expect(lms.feedback[i].at(-1).match(/One|Two/)?.[0]).toBe(comments[i]);
    });
    // With no change, no mark goes. Feedback goes again only where no grade can show that it arrived.
    const next = await lms.export();
    expect(sentIn(next)[0]).toBe("");
    const repeated = listIn(next, "Feedback that is sent again");
    expect(next.texts.filter(Boolean)).toHaveLength(repeated.length);
    if (isUploadedAtOnce && done.rows.some(Boolean)) expect(repeated).toEqual([]);
  }

  let isUploadedAtOnce = true;
  for (const { does, i, mark, words, isUploaded } of [
    ...steps,
    { does: "export", isUploaded: 1 },
  ]) {
    if (does === "export") {
      isUploadedAtOnce &&= isUploaded;
      await round(isUploaded);
    } else if (does === "regrade") lms.set(i, (byHand[i] = mark));
    else if (does === "send" && shown[i] !== undefined) {
      await reply(lms.course, lms.id(i), { send: true });
      overruled[i].add(shown[i]);
    } else if (does !== "send") {
      [marks[i], comments[i]] = [mark ?? marks[i] ?? 10, words ?? comments[i]];
      await settle(lms.course, lms.id(i), { adjust: marks[i] - 10, comment: comments[i] });
    }
  }
}

test.each(NAMES)(
  "%s: no grade set by hand is lost, every mark arrives or is listed, and no change sends no mark",
  (name) =>
    fc.assert(
      fc.asyncProperty(fc.array(STEP, { minLength: 6, maxLength: 24, size: "max" }), (steps) =>
        play(name, steps),
      ),
      { numRuns: Number(process.env.RUNS ?? 25) },
    ),
  600_000,
);
