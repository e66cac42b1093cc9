// What is their mark? The items are worth 1, 2, 2, 2, 2 and 1.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { within } from "../marker/solutions";
import { courseOf } from "./courses";
import { grade, reply, ruleOn, settle, sheet, three } from "./quick";

const send = (text) => (course) => grade(course, within("ada", three(text)));
const say = (changes) => (course) => settle(course, "ada", changes);
const give = (marks) => say({ marks });
const ruling =
  (check, mark, more = {}) =>
  (course) =>
    ruleOn(course, check, { mark, ...more });
const withdraw = (check) => ruling(check, null, { isWithdrawn: true });
const set = (settings) => (course) => {
  writeFileSync(join(course, "assignment.json"), JSON.stringify({ format: 1, ...settings }));
  return grade(course);
};
const MACHINE_ONLY = { methods: 0, turn: 0, docs: 0 };
const [RIGHT, NO_TURN, NO_PLAYER] = ["", "turn.move", "player.even"].map(send);

// prettier-ignore
test.each([
  ["suggestions", [NO_TURN], "to do 8"],
  ["agreement", [NO_TURN, say({})], "settled 8"],
  ["a closed gate", [NO_PLAYER], "to do 3"],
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
  ["the settled work, sent again", [NO_TURN, say({}), RIGHT, NO_TURN], "question "],
  ["the same, once a person says that it stands", [NO_TURN, say({}), RIGHT, NO_TURN, (course) => reply(course, "ada", { work: "3" })], "settled 8"],
  ["a new maximum", [RIGHT, give({ docs: 0, turn: 1 }), set({ marks: { docs: 3 } })], "changed 11"],
  ["a gate that the settings open", [NO_PLAYER, say({}), set({ gate: false })], "changed 8"],
  ["a gate that the settings close", [NO_PLAYER, set({ gate: false }), say({}), set({})], "changed 3"],
  ["reopening", [RIGHT, say({ marks: { turn: 1 }, adjust: -2 }), say({ reopen: true })], "to do 7"],
  ["reopening, behind the gate", [NO_PLAYER, say({ reopen: true })], "to do 3"],
  ["a ruling", [NO_TURN, ruling("turn.move", 1)], "to do 9"],
  ["a ruling, after agreement", [NO_TURN, say({}), ruling("turn.move", 1)], "settled 9"],
  ["a ruling, and a person's mark", [NO_TURN, give({ turn: 0.5 }), ruling("turn.move", 1)], "settled 8.5"],
  ["a ruling, and later work", [RIGHT, ruling("turn.move", 1), NO_TURN], "to do 9"],
  ["a ruling on a fault that is fixed", [NO_TURN, ruling("turn.move", 1), RIGHT], "to do 10"],
  ["a ruling that leaves them out", [NO_TURN, ruling("turn.move", 1, { leftOut: ["ada"] }), send("turn.move again")], "to do 8"],
  ["a ruling with no mark", [NO_TURN, ruling("turn.move", null, { comment: "No." })], "to do 8"],
  ["a ruling, withdrawn after agreement", [NO_TURN, ruling("turn.move", 1), say({}), withdraw("turn.move")], "settled 8"],
  ["a ruling, and a new maximum", [NO_TURN, ruling("turn.move", 1), set({ marks: { turn: 4 } })], "to do 8"],
  ["a ruling on one of two faults", [send("turn.move turn.stops"), ruling("turn.move", 2)], "to do 8"],
  ["rulings on both", [send("turn.move turn.stops"), ruling("turn.move", 2), ruling("turn.stops", 0.5)], "to do 8.5"],
  ["a ruling behind the gate", [send("player.even turn.move"), ruling("turn.move", 2)], "to do 3"],
  ["a ruling that opens the gate", [NO_PLAYER, ruling("player.even", 2)], "to do 10"],
  ["the same, for a settled student", [NO_PLAYER, say({}), ruling("player.even", 2)], "changed 10"],
  ["the same, withdrawn after agreement", [NO_PLAYER, ruling("player.even", 2), say({}), withdraw("player.even")], "settled 3"],
  ["a ruling that closes the gate", [NO_PLAYER, ruling("player.even", 2), say({}), ruling("player.even", 0)], "settled 3"],
  ["a suggestion that the settings change", [set({ ownMove: true }), send("turn.ownMove"), say({}), set({})], "changed 10"],
  ["the same, settled again", [set({ ownMove: true }), send("turn.ownMove"), say({}), set({}), say({})], "settled 10"],
  ["the same, under a person's mark", [set({ ownMove: true }), send("turn.ownMove"), give({ turn: 1 }), set({})], "settled 9"],
  ["a machine's mark that the settings change", [set({ gate: false }), NO_PLAYER, say({}), set({ gate: false, partialCredit: true })], "changed 9"],
  ["a ruling on a check that the settings drop", [set({ ownMove: true }), send("turn.ownMove"), say({}), ruling("turn.ownMove", 1), set({})], "changed 10"],
  ["an item that could not be inspected", [send("turn.plays"), say({})], "to do "],
  ["the same, with a person's mark", [send("turn.plays"), give({ turn: 1 })], "settled 9"],
  ["the same, once the ruling that marked it is withdrawn", [send("turn.plays"), ruling("turn.plays", 1), say({}), withdraw("turn.plays")], "changed "],
  ["no item for a person", [set({ marks: MACHINE_ONLY }), NO_PLAYER], "final 3"],
  ["the same, for work that needs attention", [set({ marks: MACHINE_ONLY }), (course) => grade(course, within("ada", { ...three(""), "a.rar": "" }))], "to do 5"],
  ["a total above the maximum", [RIGHT, say({ adjust: 3 })], "settled 10"],
  ["a total below 0", [NO_PLAYER, say({ adjust: -4 })], "settled 0"],
])("%s", async (_, steps, expected) => {
  const course = courseOf();
  for (const step of steps) await step(course);
  const [{ state, total }] = await sheet(course, { acceptSuggestions: true });
  expect(`${state} ${total}`).toBe(expected);
});
