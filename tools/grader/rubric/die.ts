import type { DieSeen } from "../run/child/protocol";
import { type Check, explainStop, extremes, type Fault, firstFault } from "./check";
import { successions, unevenness } from "./check";

const FACES = ["1", "2", "3", "4", "5", "6"];
// A fair die exceeds each of these less than once in a billion runs (5 and 35 degrees of freedom).
const UNEVEN_FACES = 50.7;
const UNEVEN_PAIRS = 115;

function check(says: string, fault: (seen: DieSeen) => Fault): Check {
  return { says, needed: true, fault: (work) => fault(work.die.seen!) };
}

export const DIE_CHECKS: Check[] = [
  {
    says: "Die.ts exports a class with throw and getFaceUp",
    needed: true,
    fault: (work) => work.die.stop && explainStop(work, "Die", work.die.stop),
  },
  check(
    "getFaceUp gives the face that was last thrown",
    ({ faces, reread, returned, afterOtherDie }) =>
      firstFault(reread, (again, i) => {
        if (again !== faces[i])
          return `getFaceUp gave ${faces[i]}, then ${again} with no throw between. Only throw should change the face.`;
        if (FACES.includes(returned[i]!) && returned[i] !== faces[i]) {
          return `throw returned ${returned[i]}, but getFaceUp then gave ${faces[i]}. throw must store the face, and getFaceUp return it.`;
        }
        return (
          afterOtherDie[i] !== faces[i] &&
          "Throwing one die changed another's face. Keep the face in a field of the object, not a static or global one."
        );
      }),
  ),
  check("every face is a whole number from 1 to 6", ({ faces }) => {
    const bad = faces.find((face) => !FACES.includes(face));
    return (
      bad && `After a throw, getFaceUp gave ${bad}. A face must be a whole number from 1 to 6.`
    );
  }),
  check("all six faces come up equally often", ({ faces }) => {
    const missing = FACES.filter((face) => !faces.includes(face));
    if (missing.length === 5)
      return `The die always shows ${faces[0]}. throw must store a new random face.`;
    if (missing.length > 0)
      return `In ${faces.length} throws the die never showed ${missing.join(" or ")}.`;
    return (
      unevenness(faces, 6) > UNEVEN_FACES &&
      `The die is not fair: in ${faces.length} throws, ${extremes(faces)}. Math.round is a common cause.`
    );
  }),
  check("a throw cannot be predicted", ({ faces, rerun }) => {
    const pairs = successions(faces);
    const separate = pairs.filter((_, i) => i % 2 === 0);
    if (new Set(pairs).size < 36 || unevenness(separate, 36) > UNEVEN_PAIRS) {
      return "The throws follow a pattern, so they are not random: any face must be equally likely after any other.";
    }
    // The first run's throws were shared with a second die for a while, so look for either order.
    const sameAs = (stride: number): boolean =>
      faces.slice(0, 30).every((face, i) => face === rerun[i * stride]);
    return (
      (sameAs(1) || sameAs(2)) &&
      "Every run of the program gives the same throws, so they are not random."
    );
  }),
];
