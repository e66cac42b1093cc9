// A course's rules in words. The handout states them, and a finding quotes the one that was broken.

import { highestRoll } from "../engine/turn";
import type { CourseRules } from "./assignment";

export type RuleName =
  "Roll" | "Snakes and ladders" | "Overshoot" | "Highest roll" | "Three in a row";

const OVERSHOOT: Record<CourseRules["overshoot"], string> = {
  clamp: "A move past the last square stops on it.",
  stay: "A move past the last square is not made, and the player stays where they are.",
  bounce:
    "A move past the last square bounces back from it by the steps that are left, but never below square 1. The player then takes any snake or ladder there.",
};

/** Gives each rule that the course has, in the order in which the handout lists them. */
export function ruleWords(rules: CourseRules): Partial<Record<RuleName, string>> {
  const { faces, dice, overshoot, onMax } = rules;
  const highest = highestRoll(rules);
  const roll =
    dice === 1
      ? `A roll is one throw of a die with ${faces} faces.`
      : `A roll is the sum of ${dice} dice, each with ${faces} faces. For that, throw one Die ${dice} times.`;
  return {
    Roll: onMax === "none" ? `${roll} A turn has one roll.` : roll,
    "Snakes and ladders":
      "A move that ends on a snake's head slides down to its tail, and one that ends on a ladder's bottom climbs to its top.",
    Overshoot: OVERSHOOT[overshoot],
    ...(onMax !== "none" && {
      "Highest roll":
        onMax === "add"
          ? `After a roll of ${highest}, the player rolls again before moving, and then makes one move by the sum of the turn's rolls.`
          : `After a roll of ${highest} and its move, the player rolls again and moves again in the same turn, unless they have won.`,
      "Three in a row": `A third roll of ${highest} in one turn cancels the turn. That roll moves nobody, and the player ends the turn on the square where they began it.`,
    }),
  };
}
