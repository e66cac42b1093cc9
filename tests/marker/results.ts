// Results that are made up, for the tests of what is done with a result.

import { notesOf } from "../../tools/marker/result";

const MAXIMA = { die: 1, game: 2, turn: 2 };

/** An item that has lost marks has one failed check. `more` is added to the item. */
export function itemOf(id, marks, more = {}) {
  const max = MAXIMA[id] ?? 2;
  const isFailed = marks !== null && marks < max;
  const findings = isFailed ? [{ message: `${id} is wrong`, file: "SLGame.ts", line: 3 }] : [];
  const check = { id: `${id}.a`, says: "it works", status: isFailed ? "failed" : "passed" };
  const decidedBy = ["die", "player", "game", "tests"].includes(id) ? "machine" : "person";
  return { id, max, marks, decidedBy, findings, checks: [{ ...check, findings }], ...more };
}

/** Marks are given by item, as in `{ die: 1, turn: null }`. */
export function resultOf(id, marks, { attention = [], remarks = [], ...more } = {}) {
  const items = Object.entries(marks).map(([item, mark]) => itemOf(item, mark));
  const total = items.reduce((sum, item) => sum + item.marks, 0);
  const notes = [...notesOf("doubt", attention), ...notesOf("remark", remarks)];
  return { id, status: "marked", total, notes, items, ...more };
}
