import { compareWithStarter, expectAgreement } from "./compare";
import { someSlips } from "./mutate";

test("the marker agrees with npm start on 6 slips", async () => {
  expectAgreement(await compareWithStarter(someSlips(6, 2)));
});
