// Showing the class, and agreeing with the suggestions of all the routine work that is shown.

import { agreeWithAll, undoAgreement } from "../course/agree";
import type { Student } from "../course/record/students";
import { count } from "../lists";
import { asSeen, classPage } from "./classPage";
import { hasDraft } from "./drafts";
import type { Route } from "./route";

export const CLASS: Route = {
  typedIn: () => ({}),

  show: (context, unsaved) => classPage(context, unsaved?.refusal),

  async save({ root, view }, form) {
    const read = (): Student[] => view.readAll().students;
    if (form.get("do") === "undo") {
      const undone = await undoAgreement(view.course.folder, read, form.get("id") ?? "");
      const text = `Undone, for the ${count(undone, "student")} on whom nobody has decided since.`;
      return { receipt: { text, address: root }, goTo: root };
    }
    const seen = new Set(form.get("students")?.split(/\r?\n/));
    const { batch, settled } = await agreeWithAll(view.course.folder, () =>
      read().filter(
        (student) => seen.has(asSeen(student)) && !hasDraft(view.course.folder, student),
      ),
    );
    const left = seen.size - settled;
    const why =
      left > 0
        ? ` Left ${left}, who changed, or on whose page you typed, after you opened this one.`
        : "";
    const text = `Settled ${count(settled, "student")}, with the suggested marks.${why}`;
    return { receipt: { text, address: root, undo: settled > 0 ? batch : undefined }, goTo: root };
  },
};
