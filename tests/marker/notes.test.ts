// What the marker says beside the marks.

import { attentionTo, typeNotes, unusedFiles } from "../../tools/marker/notes";

const ROLES = { Die: "Die.ts", Player: "Player.ts", SLGame: "SLGame.ts" };
const attention = ({ observed }) => [...attentionTo({ sources: { roles: ROLES }, observed })];

test.each([
  ["", undefined],
  ["e d c b a", "did not use a, b, c, d, e"],
  ["f e d c b a", "did not use a, b, c, d, e and 1 more"],
  ["SLBoard.ts internal/lines.ts", undefined],
])("work that lacks two files and has %j names at most five unused ones", (names, note) => {
  const others = names.split(" ").filter(Boolean);
  const sources = { roles: { Die: "Die.ts" }, files: new Map(), others };
  expect([...unusedFiles(sources, { outlines: {} })][0]?.split(";")[0]).toBe(note);
});

test.each([
  ["timeout", ["it was stopped at the time limit"]],
  ["memory", ["it was stopped at the limit on memory"]],
  ["error", []],
])("a stop for %s gives the notes %j", (cause, notes) => {
  expect(attention({ observed: { die: {}, game: { stop: { cause } } } })).toEqual(notes);
});

describe("type errors", () => {
  const texts = (notes) => notes.map(({ text }) => text);
  const errorsOn = (...lines) => lines.map((line) => ({ file: "Die.ts", line, message: "Bad." }));
  const itemsWith = (status) => [{ checks: [{ id: "game.types", status }] }];

  test.each([
    [[1, 2, 3], []],
    [[1, 2, 3, 4, 5], ["2 more type errors"]],
  ])("on the lines %j are listed up to the third", (lines, rest) => {
    const listed = [1, 2, 3].map(
      (n) => `type error, which stops npm start but costs nothing: Die.ts line ${n}: Bad.`,
    );
    expect(texts(typeNotes(errorsOn(...lines), []))).toEqual([...listed, ...rest]);
  });

  test.each([
    ["failed", []],
    ["skipped", ["type error, which stops npm start: Die.ts line 1: Bad."]],
  ])("are not called free if the course checks them, and that check %s", (status, notes) => {
    expect(texts(typeNotes(errorsOn(1), itemsWith(status)))).toEqual(notes);
  });

  test("that could not be looked for cost nothing", () => {
    expect(texts(typeNotes(null, []))).toEqual([
      expect.stringMatching(/not checked.*costs nothing/),
    ]);
  });
});
