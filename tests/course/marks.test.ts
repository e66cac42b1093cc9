// What is their mark? The items are worth 1, 2, 2, 2, 2 and 1.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { within } from "../grader/solutions";
import { courseOf } from "./courses";
import { grade, settle, sheet, three } from "./quick";

const send = (text) => (course) => grade(course, within("ada", three(text)));
const say = (changes) => (course) => settle(course, "ada", changes);
const give = (marks) => say({ marks });
const set = (settings) => (course) => {
  writeFileSync(join(course, "assignment.json"), JSON.stringify({ format: 1, ...settings }));
  return grade(course);
};
const [RIGHT, NO_TURN, NO_PLAYER] = ["", "turn.legal", "player.even"].map(send);

// prettier-ignore
test.each([
  ["suggestions", [NO_TURN], "to do 8"],
  ["agreement", [NO_TURN, say({})], "settled 8"],
  ["a closed gate", [NO_PLAYER], "final 3"],
  ["no gate", [NO_PLAYER, set({ gate: false })], "to do 8"],
  ["a mark behind the gate", [NO_PLAYER, give({ docs: 1 })], "settled 4"],
  ["an overruled 0", [NO_PLAYER, give({ player: 1 })], "to do 9"],
  ["an overruled 0, and agreement", [NO_PLAYER, give({ player: 1 }), say({})], "settled 9"],
  ["an overruled 0, with every mark given", [NO_PLAYER, give({ player: 1, methods: 1, turn: 1, docs: 1 })], "settled 7"],
  ["one of two 0s overruled", [send("player.even game.winner"), give({ player: 2 })], "settled 3"],
  ["a 0 that is given back", [NO_PLAYER, give({ player: 1 }), say({}), give({ player: null })], "settled 3"],
  ["a person's 0", [RIGHT, give({ die: 0 })], "settled 4"],
  ["a person's 0, after agreement", [RIGHT, say({}), give({ die: 0 })], "settled 4"],
  ["new work", [NO_TURN, say({ marks: { docs: 0 }, adjust: -1 }), RIGHT], "changed 8"],
  ["the settled work, sent again", [NO_TURN, say({}), RIGHT, NO_TURN], "settled 8"],
  ["a new maximum", [RIGHT, give({ docs: 0, turn: 1 }), set({ marks: { docs: 3 } })], "changed 11"],
  ["a gate that the settings open", [NO_PLAYER, say({}), set({ gate: false })], "changed 8"],
  ["a gate that the settings close", [NO_PLAYER, set({ gate: false }), say({}), set({})], "settled 8"],
  ["reopening", [RIGHT, say({ marks: { turn: 1 }, adjust: -2 }), say({ reopen: true })], "to do 7"],
  ["reopening, behind the gate", [NO_PLAYER, say({ reopen: true })], "to do 3"],
  ["a total above the maximum", [RIGHT, say({ adjust: 3 })], "settled 10"],
  ["a total below 0", [NO_PLAYER, say({ adjust: -4 })], "settled 0"],
])("%s", async (_, steps, expected) => {
  const course = courseOf();
  for (const step of steps) await step(course);
  const [{ state, total }] = await sheet(course, { acceptSuggestions: true });
  expect(`${state} ${total}`).toBe(expected);
});
