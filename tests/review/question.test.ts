// Answering a question in the review.

import { courseOf } from "../course/courses";
import { grade, handIn, reply, sheet, three } from "../course/quick";
import { within } from "../marker/solutions";
import { formOn, reviewOf, textsOf, visit } from "./pages";

const ROSTER = { "roster.csv": "name,id,login\nAnn Lee,30,lee\nJo Park,31,jpark\nCy Wu,32,cwu" };
const statesIn = async (course) =>
  (await sheet(course)).map(({ id, name, state }) => `${name || id}: ${state}`);
const withQuestion = () => reviewOf({ lee: "", "jo-lee": "other" }, { files: ROSTER });

test("whose work it is can be chosen, and the answer undone", async () => {
  const { course, open, save } = await withQuestion();
  const { html, notices } = await open("student/jo-lee");
  expect(notices).toEqual([expect.stringContaining("its name fits nobody on the roster")]);
  expect(textsOf(html, "button")).toEqual([
    "It is Jo Park (31)",
    "It is Ann Lee (lee)",
    "It is theirs",
    "Nobody: set it aside",
  ]);
  const answered = await save("student/jo-lee", {}, "It is Jo Park (31)");
  expect(answered.receipt).toContain("/jo-lee now belongs to Jo Park.");
  expect((await statesIn(course))[0]).toMatch(/^Jo Park: (?!question)/);
  await open(answered.at, formOn(answered.html, "Undo"));
  expect(await statesIn(course)).toEqual(["jo-lee: question", "Ann Lee: to do"]);
});

test("work that is set aside can be given to anyone on the roster", async () => {
  const { course, save } = await withQuestion();
  await save("student/jo-lee", {}, "Nobody: set it aside");
  expect(await statesIn(course)).toEqual(["Ann Lee: to do"]);
  await save("student/jo-lee", { is: "32" }, "It is theirs");
  expect((await statesIn(course))[0]).toMatch(/^Cy Wu: /);
});

test("an answer is refused if someone has answered since the page was opened", async () => {
  const { course, open, form } = await withQuestion();
  const old = await form("student/jo-lee", {}, "It is Ann Lee (lee)");
  await reply(course, "jo-lee", { is: "nobody" });
  const { status, notices } = await open("student/jo-lee", old);
  expect([status, notices[0]]).toEqual([409, expect.stringContaining("Nothing was saved")]);
  expect(await statesIn(course)).toEqual(["Ann Lee: to do"]);
});

test("two copies are both shown, and one can be chosen", async () => {
  const course = courseOf();
  await handIn(course, { bo: "" });
  const copies = { ...within("first", three("early")), ...within("final", three("later")) };
  await grade(course, { ...within("eve", copies), ...within("bo", three("")) });
  const { open, save } = await visit(course);
  expect((await open("student/eve")).html).toMatch(/later[^]*early/);
  const { html, receipt } = await save("student/eve", {}, "final");
  expect([receipt, html.includes("later"), html.includes("early")]).toEqual([
    expect.stringContaining('The copy "final" is now the work'),
    true,
    false,
  ]);
});
