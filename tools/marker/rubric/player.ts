import { quote } from "../../../internal/errors";
import { squash } from "../../engine/formats/lines";
import type { PlayerSeen, PlayerState, Sample } from "../run/child/protocol";
import { dependence, extremes, limitFor, roundingHint, unevenness } from "./chance";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { explainStop } from "./stopReasons";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `"${letter}"`);
const DEFAULTS: PlayerState = { name: '""', symbol: '""', position: "1" };
const FIELDS = [
  ["name", "getName", "setName"],
  ["symbol", "getSymbol", "setSymbol"],
  ["position", "getPosition", "setPosition"],
] as const;

function inMethod(method: string, { code }: Work, message: string): Finding {
  return { message, ...code.placeOfMethod("Player", method) };
}

export const PLAYER_CHECKS: Checks = {
  loads: {
    says: "Player.ts exports a class with all the assigned methods",
    *faults(work) {
      if (work.observed.player?.stop) yield explainStop(work, "Player", work.observed.player.stop);
    },
  },
  ...checksOn(({ observed }) => [observed.player!.seen!], {
    defaults: {
      says: 'a new player has the name "", the symbol "" and the position 1',
      needs: "loads",
      *faults({ fresh }, { code }) {
        for (const [field, getter] of FIELDS.filter(
          ([field]) => fresh[field] !== DEFAULTS[field],
        )) {
          yield {
            message: `For a new Player, ${getter} gave ${fresh[field]}. The default ${field} must be ${DEFAULTS[field]}.`,
            ...code.placeOfDefault("Player", getter),
          };
        }
      },
    },
    mutators: {
      says: "each mutator changes what its accessor gives, and nothing else, on a board of any size",
      needs: "loads",
      faults: wrongChanges,
    },
    own: {
      says: "each player has a name, symbol and position of their own",
      needs: "mutators",
      *faults({ fresh, others }, work) {
        // A constructor that picks a symbol is a wrong default, which has a check of its own.
        for (const [field, , setter] of FIELDS.filter(
          ([field]) => fresh[field] === DEFAULTS[field],
        )) {
          if (others.every((other) => other[field] === fresh[field])) continue;
          yield inMethod(
            setter,
            work,
            `Setting one player's ${field} changed another's. Keep it in a field of the object, not a static or global one.`,
          );
        }
      },
    },
    letter: {
      says: "a symbol is one lower-case letter",
      needs: "mutators",
      *faults({ symbols, resymbols, steps }, work) {
        const { returned, state } = steps.find(({ method }) => method === "setSymbol")!;
        if (LETTERS.includes(returned) && !LETTERS.includes(state.symbol))
          yield inMethod(
            "setSymbol",
            work,
            `setSymbol returned the letter ${returned} but did not store it: getSymbol then gave ${state.symbol}. Put the letter in the player's field.`,
          );
        const bad = [...symbols.kinds, ...resymbols.kinds].find(
          (symbol) => !LETTERS.includes(symbol),
        );
        if (bad)
          yield inMethod(
            "setSymbol",
            work,
            `After setSymbol, getSymbol gave ${bad.slice(0, 40)}. A symbol must be one lower-case letter, from a to z.`,
          );
      },
    },
    alphabet: {
      says: "setSymbol picks from the whole alphabet",
      needs: "letter",
      *faults({ symbols }, work) {
        const missing = unpicked(symbols);
        if (missing.length === 25)
          yield inMethod(
            "setSymbol",
            work,
            `setSymbol always picks ${symbols.kinds[0]}. It must pick a random letter from a to z.`,
          );
        if (missing.length > 1) yield neverPicked(symbols, work);
      },
    },
    repicks: {
      says: "each call of setSymbol picks afresh",
      needs: "alphabet",
      *faults({ resymbols }, work) {
        if (resymbols.kinds.length > 1) return;
        yield inMethod(
          "setSymbol",
          work,
          "Calling setSymbol again did not change the symbol. Each call must pick a new random letter.",
        );
      },
    },
    random: {
      says: "the symbols follow no pattern",
      needs: "repicks",
      *faults({ resymbols }, work) {
        if (dependence(resymbols) > limitFor(25 ** 2))
          yield inMethod(
            "setSymbol",
            work,
            "The symbols follow a pattern, so they are not random.",
          );
      },
    },
    even: {
      says: "every letter from a to z is equally likely",
      detail: "symbols that are letters, but are uneven or miss one",
      needs: "random",
      *faults({ symbols, resymbols }, work) {
        if (unpicked(symbols).length > 0) yield neverPicked(symbols, work);
        if (unevenness(resymbols, 26) > limitFor(25))
          yield inMethod(
            "setSymbol",
            work,
            `Symbols are not equally likely: ${extremes(resymbols)}.${roundingHint(work, "Player")}`,
          );
      },
    },
    text: {
      says: ({ players }) => `toString gives the player as in ${players[0]} (q): 1`,
      needs: "mutators",
      faults: (seen, work) =>
        wrongTexts(seen, work, (text, expected) => squash(text) === squash(expected)),
    },
    spacing: {
      says: ({ players }) => `toString leaves out neither of the spaces in ${players[0]} (q): 1`,
      detail: "a missing space in toString",
      needs: "text",
      faults: (seen, work) => wrongTexts(seen, work, (text) => /\s\([^]*:\s/.test(text)),
    },
  }),
};

function* wrongChanges({ fresh, steps }: PlayerSeen, work: Work): Iterable<Finding> {
  let before = fresh;
  for (const { method, argument, state } of steps) {
    const given = JSON.stringify(argument) ?? "";
    for (const [field, getter, setter] of FIELDS) {
      const expected = setter === method ? given : before[field];
      if (state[field] === expected || (setter === method && method === "setSymbol")) continue;
      yield inMethod(
        method,
        work,
        `After ${method}(${given}), ${getter} gave ${state[field]}. The ${field} should be ${expected}.`,
      );
    }
    before = state;
  }
}

function unpicked(symbols: Sample): string[] {
  return LETTERS.filter((letter) => !symbols.kinds.includes(letter));
}

function neverPicked(symbols: Sample, work: Work): Finding {
  return inMethod(
    "setSymbol",
    work,
    `In ${symbols.order.length} calls, setSymbol never picked ${unpicked(symbols).join(", ")}. A symbol can be any letter from a to z.`,
  );
}

function* wrongTexts(
  { steps }: PlayerSeen,
  work: Work,
  isRight: (text: string, expected: string) => boolean,
): Iterable<Finding> {
  const unquoted = (value: string): string => (value.startsWith('"') ? JSON.parse(value) : value);
  for (const { state, text } of steps.slice(1)) {
    const expected = `${unquoted(state.name)} (${unquoted(state.symbol)}): ${unquoted(state.position)}`;
    if (text.startsWith('"') && isRight(unquoted(text), expected)) continue;
    yield inMethod(
      "toString",
      work,
      `toString gave ${text.slice(0, 80)}, but it should give ${quote(expected)}.`,
    );
  }
}
