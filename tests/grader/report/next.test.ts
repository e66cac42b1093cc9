// The "Next:" line, at each stage of a beginner's work.

import { readCourse } from "../../../tools/course/settings";
import { handoutFiles } from "../../../tools/course/starter/handout";
import { nextStep } from "../../../tools/grader/report/next";
import { markEach, MODEL } from "../solutions";

const skeleton = handoutFiles(readCourse());
const GAME = skeleton.get("SLGame.ts");
const withGame = (text) => ({ ...MODEL(), "SLGame.ts": text });
const SET_UP = GAME.replace(/throw new Error\("Write main.*/, "console.log(board.toString());");
const ONE_TURN = SET_UP.replace(/throw new Error.*/, "die.throw(); console.log(`${player}`);");

// prettier-ignore
const STAGES = [
  [{ ...withGame(GAME), "Player.ts": skeleton.get("Player.ts") }, /^write Player.setName\(\) in Player.ts, in place of line 6: it stores/],
  [{ ...MODEL("Die.ts", ") + 1", ")"), "Player.ts": skeleton.get("Player.ts") }, /^fix the fault listed under "die", in Die.ts, line 24\./],
  [withGame(GAME), /^write main\(\)/],
  [withGame(SET_UP), /^write takeTurn\(\)/],
  [withGame(ONE_TURN), /^play the whole game.*step 5/],
  [MODEL("Die.ts", "faceUp: number", "faceUp: string"), /^fix the first type error/],
  [MODEL("SLGame.ts", /\/\*\* Plays one turn.*/, ""), /^fix the fault listed under "docs"/],
  [MODEL("SLGame.ts", "export function takeTurn", "function takeTurn"), /^fix this: SLGame.ts does not export takeTurn/],
  [MODEL("Die.ts", "getFaceUp", "getFaceup", "SLGame.ts", "getFaceUp", "getFaceup"), /^fix this: Die.ts spells getFaceUp as getFaceup/],
  [MODEL(), /^hand in/],
];

test("it follows the steps of the README", async () => {
  const marks = { ...readCourse().marks, tests: 2 };
  const results = await markEach(
    STAGES.map(([files]) => files),
    { marks },
  );
  const roles = { Die: "Die.ts", Player: "Player.ts", SLGame: "SLGame.ts" };
  const steps = STAGES.map(([files], i) =>
    nextStep(results[i], { files: new Map(Object.entries(files)), roles }),
  );
  expect(steps.map((step) => step.replace("Next: ", ""))).toEqual(
    STAGES.map(([, step]) => expect.stringMatching(step)),
  );
});
