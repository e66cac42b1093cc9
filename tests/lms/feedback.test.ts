// The name under which each system takes a student's feedback back.

import { systemOf } from "../../tools/lms";

const upload = { name: "Die.ts", rank: 9 };

// prettier-ignore
test.each([
  [{ system: "Canvas", name: "leeal", id: "7", upload }, "7_9_feedback.txt"],
  [{ system: "Canvas", name: "leeal", id: "7", upload: { ...upload, name: "HW.ZIP" } }, "7_9_feedback.zip"],
  [{ system: "Canvas", name: "anon_k2M9r", id: "k2M9r", upload }, "anon_k2M9r_9_feedback.txt"],
  [{ system: "Canvas", name: "leeal", id: "7", upload: { name: "link.html" } }, undefined],
  [{ system: "Moodle", name: ". O'Lee_Ng/Zoë", id: "7" }, "O Lee Ng Zoë_7_assignsubmission_file_feedback.txt"],
  [{ system: "Moodle", name: "~", id: "7" }, "Participant_7_assignsubmission_file_feedback.txt"],
  [{ system: "Moodle", name: "Default group" }, undefined],
  [{ system: "Brightspace", name: "Al", id: "7", folder: "7-9 - Al" }, "7-9 - Al/feedback.txt"],
  [{ system: "Brightspace", name: "Al", id: "7" }, undefined],
])("%j gives %j", (origin, name) => {
  expect(systemOf(origin).feedbackFile(origin, "")?.name).toBe(name);
});

test("for Canvas every line is a comment, as the student sees it under the name of their code", () => {
  const origin = { system: "Canvas", name: "leeal", id: "7", upload };
  expect(systemOf(origin).feedbackFile(origin, "a\n\nb\n").text).toBe("// a\n// \n// b\n");
});
