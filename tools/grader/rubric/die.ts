import { dependence, extremes, roundingHint, unevenness } from "./chance";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import { explainStop } from "./stops";

const FACES = ["1", "2", "3", "4", "5", "6"];
// A fair die exceeds each of these less than once in a billion runs (5 and 25 degrees of freedom).
const UNEVEN = 50.7;
const DEPENDENT = 96;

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
        const i = returned.findIndex((face, i) => FACES.includes(face) && face !== faces[i]);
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
      says: "every face is a whole number from 1 to 6",
      needs: "own",
      *faults({ sample }, work) {
        const bad = sample.kinds.find((face) => !FACES.includes(face));
        if (bad)
          yield inMethod(
            "throw",
            work,
            `After a throw, getFaceUp gave ${bad}. A face must be a whole number from 1 to 6.`,
          );
      },
    },
    every: {
      says: "all six faces come up",
      needs: "range",
      *faults({ sample }, work) {
        const missing = FACES.filter((face) => !sample.kinds.includes(face));
        if (missing.length === 5)
          yield inMethod(
            "throw",
            work,
            `The die always shows ${sample.kinds[0]}. throw must store a new random face.`,
          );
        if (missing.length > 0)
          yield inMethod(
            "throw",
            work,
            `In ${sample.order.length} throws the die never showed ${missing.join(" or ")}.`,
          );
      },
    },
    random: {
      says: "a throw does not depend on the one before",
      needs: "every",
      *faults({ sample }, work) {
        if (dependence(sample) <= DEPENDENT) return;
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
        // The first run's throws were shared with a second die for a while, so look for either order.
        const sameAs = (stride: number): boolean =>
          faces.slice(0, 30).every((face, i) => face === rerun[i * stride]);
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
      detail: "a die that shows all of 1 to 6, but unevenly",
      needs: "varies",
      *faults({ sample }, work) {
        if (unevenness(sample, 6) <= UNEVEN) return;
        yield inMethod(
          "throw",
          work,
          `The die is not fair: in ${sample.order.length} throws, ${extremes(sample)}.${roundingHint(work, "Die")}`,
        );
      },
    },
  }),
};
