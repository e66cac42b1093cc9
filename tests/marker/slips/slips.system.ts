import { compareWithStarter, expectAgreement } from "./compare";
import { SOLUTIONS, someSlips } from "./mutate";

test("the solutions earn 10 before any slip", async () => {
  const { fullMarks, wrong } = await compareWithStarter(
    SOLUTIONS.map((files, name) => ({ name, files })),
  );
  expect([fullMarks, wrong.earnsAllButIsIllegal]).toEqual([[0, 1, 2, 3, 4], []]);
});

test("the marker agrees with npm start on 200 slips", async () => {
  expectAgreement(await compareWithStarter(someSlips(200, 1)));
}, 600_000);
