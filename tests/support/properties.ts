// fast-check, seeded.

import fc from "fast-check";

fc.configureGlobal({ seed: 1993 });

export { fc };

/** Arbitrary classroom boards as [width, snakes, ladders], whose jumps may share squares. */
export const classroomBoards = fc.integer({ min: 2, max: 9 }).chain((width) => {
  const square = fc.integer({ min: 2, max: width * width - 1 });
  const pairs = (order) =>
    fc.array(
      fc.uniqueArray(square, { minLength: 2, maxLength: 2 }).map((ends) => ends.sort(order)),
    );
  return fc.tuple(
    fc.constant(width),
    pairs((a, b) => b - a),
    pairs((a, b) => a - b),
  );
});
