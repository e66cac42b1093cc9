import { listed } from "../../lists";
import { hasUsualRules } from "../assignment";
import { ruleWords } from "../ruleWords";
import { dependence, extremes, limitFor, roundingHint, unevenness } from "./chance";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { explainStop } from "./stopReasons";

function facesOf({ assignment }: Work): string[] {
  return Array.from({ length: assignment.rules.faces }, (_, i) => `${i + 1}`);
}

/** Quotes the rule, for a die that may have been written for other rules. */
function rollRule({ assignment: { rules } }: Work): string {
  return hasUsualRules({ rules }) ? "" : ` See the rule "Roll": ${ruleWords(rules).Roll}`;
}

function inMethod(method: string, { code }: Work, message: string): Finding {
  return { message, ...code.placeOfMethod("Die", method) };
}

export const DIE_CHECKS: Checks = {
  loads: {
    says: "Die.ts exports a class with throw and getFaceUp",
    *faults(work) {
      if (work.observed.die?.stop) yield explainStop(work, "Die", work.observed.die.stop);
    },
  },
  ...checksOn(({ observed }) => [observed.die!.seen!], {
    keeps: {
      says: "getFaceUp does not change the face",
      needs: "loads",
      *faults({ faces, reread }, work) {
        const i = reread.findIndex((again, i) => again !== faces[i]);
        if (i >= 0)
          yield inMethod(
            "getFaceUp",
            work,
            `getFaceUp gave ${faces[i]}, then ${reread[i]} with no throw between. Only throw should change the face.`,
          );
      },
    },
    stores: {
      says: "getFaceUp gives the face that was last thrown",
      needs: "keeps",
      *faults({ faces, returned }, work) {
        const possible = facesOf(work);
        const i = returned.findIndex((face, i) => possible.includes(face) && face !== faces[i]);
        if (i >= 0)
          yield inMethod(
            "throw",
            work,
            `throw returned ${returned[i]}, but getFaceUp then gave ${faces[i]}. throw must store the face, and getFaceUp return it.`,
          );
      },
    },
    own: {
      says: "each die has a face of its own",
      needs: "stores",
      *faults({ faces, afterOtherDie }, work) {
        if (afterOtherDie.every((face, i) => face === faces[i])) return;
        yield inMethod(
          "throw",
          work,
          "Throwing one die changed another's face. Keep the face in a field of the object, not a static or global one.",
        );
      },
    },
    range: {
      says: ({ rules }) => `every face is a whole number from 1 to ${rules.faces}`,
      needs: "own",
      *faults({ sample }, work) {
        const possible = facesOf(work);
        const bad = sample.kinds.find((face) => !possible.includes(face));
        if (bad)
          yield inMethod(
            "throw",
            work,
            `After a throw, getFaceUp gave ${bad}. A face must be a whole number from 1 to ${possible.length}.${rollRule(work)}`,
          );
      },
    },
    every: {
      says: ({ rules: { faces } }) => `all ${faces === 6 ? "six" : faces} faces come up`,
      needs: "range",
      *faults({ sample }, work) {
        const missing = facesOf(work).filter((face) => !sample.kinds.includes(face));
        if (sample.kinds.length === 1)
          yield inMethod(
            "throw",
            work,
            `The die always shows ${sample.kinds[0]}. throw must store a new random face.`,
          );
        if (missing.length > 0)
          yield inMethod(
            "throw",
            work,
            `In ${sample.order.length} throws the die never showed ${missing.length > 6 ? `${missing.slice(0, 5).join(", ")} or ${missing.length - 5} other faces` : listed(missing, "or")}.${rollRule(work)}`,
          );
      },
    },
    random: {
      says: "a throw does not depend on the one before",
      needs: "every",
      *faults({ sample }, work) {
        if (dependence(sample) <= limitFor((sample.kinds.length - 1) ** 2)) return;
        yield inMethod(
          "throw",
          work,
          "The throws follow a pattern, so they are not random: any face must be equally likely after any other.",
        );
      },
    },
    varies: {
      says: "the throws differ from one run of the program to the next",
      needs: "random",
      *faults({ faces, rerun }, work) {
        // The first run alternated between two dice, so compare with every throw and with every second throw.
        const sameAs = (stride: number): boolean =>
          faces.slice(0, 50).every((face, i) => face === rerun[i * stride]);
        if (sameAs(1) || sameAs(2))
          yield inMethod(
            "throw",
            work,
            "Every run of the program gives the same throws, so they are not random.",
          );
      },
    },
    even: {
      says: "the faces come up equally often",
      detail: ({ rules }) => `a die that shows all of 1 to ${rules.faces}, but unevenly`,
      needs: "varies",
      *faults({ sample }, work) {
        const { faces } = work.assignment.rules;
        if (unevenness(sample, faces) <= limitFor(faces - 1)) return;
        yield inMethod(
          "throw",
          work,
          `The die is not fair: in ${sample.order.length} throws, ${extremes(sample)}.${roundingHint(work, "Die")}`,
        );
      },
    },
  }),
};
