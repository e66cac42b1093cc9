import { quote } from "../../../internal/errors";
import type { PlayerSeen, PlayerState } from "../run/child/protocol";
import { type Check, explainStop, extremes, type Fault, firstFault } from "./check";
import { successions, unevenness } from "./check";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `"${letter}"`);
/** A fair choice exceeds this less than once in a billion runs (25 degrees of freedom). */
const UNEVEN_LETTERS = 96;
const DEFAULTS: PlayerState = { name: '""', symbol: '""', position: "1" };
const FIELDS = [
  ["name", "getName", "setName"],
  ["symbol", "getSymbol", "setSymbol"],
  ["position", "getPosition", "setPosition"],
] as const;

function check(says: string, fault: (seen: PlayerSeen) => Fault, needed = false): Check {
  return { says, needed, fault: (work) => fault(work.player.seen!) };
}

export const PLAYER_CHECKS: Check[] = [
  {
    says: "Player.ts exports a class with all the assigned methods",
    needed: true,
    fault: (work) => work.player.stop && explainStop(work, "Player", work.player.stop),
  },
  check('a new player has the name "", the symbol "" and the position 1', ({ fresh }) =>
    firstFault(
      FIELDS,
      ([field, getter]) =>
        fresh[field] !== DEFAULTS[field] &&
        `For a new Player, ${getter} gave ${fresh[field]}. The default ${field} must be ${DEFAULTS[field]}.`,
    ),
  ),
  check(
    "each mutator changes what its accessor gives, and nothing else",
    ({ fresh, steps }) =>
      firstFault(steps, ({ method, argument, state }, i) => {
        const before = steps[i - 1]?.state ?? fresh;
        const given = JSON.stringify(argument) ?? "";
        return firstFault(FIELDS, ([field, getter, setter]) => {
          if (method === "setSymbol" && setter === method) return false;
          const expected = setter === method ? given : before[field];
          return (
            state[field] !== expected &&
            `After ${method}(${given}), ${getter} gave ${state[field]}. The ${field} should be ${expected}.`
          );
        });
      }),
    true,
  ),
  check("each player has a name, symbol and position of their own", ({ fresh, others }) => {
    const shared = FIELDS.find(([field]) => others.some((other) => other[field] !== fresh[field]));
    // A constructor that picks a symbol is a wrong default, which the check above reports.
    return (
      shared &&
      fresh[shared[0]] === DEFAULTS[shared[0]] &&
      `Setting one player's ${shared[0]} changed another's. Keep it in a field of the object, not a static or global one.`
    );
  }),
  check("setSymbol picks any letter from a to z, each equally likely", ({ symbols, resymbols }) => {
    const all = [...symbols, ...resymbols];
    const bad = [...new Set(all)].find((symbol) => !LETTERS.includes(symbol));
    if (bad)
      return `After setSymbol, getSymbol gave ${bad.slice(0, 40)}. A symbol must be one lower-case letter, from a to z.`;
    const missing = LETTERS.filter((letter) => !symbols.includes(letter));
    if (missing.length === 25)
      return `setSymbol always picks ${symbols[0]}. It must pick a random letter from a to z.`;
    if (missing.length > 0)
      return `In ${symbols.length} calls, setSymbol never picked ${missing.join(", ")}. A symbol can be any letter from a to z.`;
    if (new Set(resymbols).size === 1)
      return "Calling setSymbol again did not change the symbol. Each call must pick a new random letter.";
    if (new Set(successions(all)).size < 600)
      return "The symbols follow a pattern, so they are not random.";
    return (
      unevenness(all, 26) > UNEVEN_LETTERS &&
      `Symbols are not equally likely: ${extremes(all)}. Math.round is a common cause.`
    );
  }),
  check("toString gives the player as in Aaron (q): 1", ({ steps }) =>
    firstFault(steps.slice(1), ({ state, text }) => {
      const [name, symbol, position] = [state.name, state.symbol, state.position].map(unquoted);
      const expected = `${name} (${symbol}): ${position}`;
      return (
        !(text.startsWith('"') && hasSpacesOf(unquoted(text), expected)) &&
        `toString gave ${text.slice(0, 80)}, but it should give ${quote(expected)}.`
      );
    }),
  ),
];

function unquoted(value: string): string {
  return value.startsWith('"') ? JSON.parse(value) : value;
}

/** Tells whether a text is the expected one, give or take extra spaces around its parts. */
function hasSpacesOf(text: string, expected: string): boolean {
  const parts = expected
    .match(/\w+|\W/g)!
    .map((part) => (part === " " ? "\\s" : part.replace(/\W/, "\\$&")));
  return new RegExp(`^${parts.join(" ?")}$`).test(text.replace(/\s+/g, " ").trim());
}
