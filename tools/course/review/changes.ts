// What a person means by the values in a student's form.

import { closesGate } from "../../grader/rubric/rubric";
import { type Changes, numberFrom } from "../decide";
import { standingUnder } from "../marks";
import { inForce } from "../record/history";
import type { Student } from "../record/students";
import type { Values } from "./forms";

/** A mark that is left as it was says nothing new. One that is blanked or put back is no longer a person's. */
export function changesFrom(values: Values, student: Student): Changes {
  const [first, rival] = inForce(student.decisions);
  const standing = standingUnder(student, first);
  const typed = standing.items
    .filter(({ id }) => id in values)
    .map((item) => {
      const text = values[item.id]!.trim();
      const usual = standing.ruled[item.id] ?? item.marks;
      return { ...item, usual, typed: text === "" ? null : numberFrom(item.id, text) };
    });
  // Behind a gate that this form closes, a mark counts only as a person's own.
  const marksNow = typed.map((item) => ({ ...item, marks: item.typed ?? item.usual }));
  const isClosing = student.gate && !standing.isGateClosed && closesGate(marksNow);
  const marks = typed.flatMap(({ id, decidedBy, usual, typed }) => {
    if (isClosing && decidedBy === "person") return [[id, typed]];
    return typed === standing.marks[id] ? [] : [[id, typed === usual ? null : typed]];
  });
  const adjust = values.adjust?.trim();
  return {
    marks: Object.fromEntries(marks),
    adjust: adjust === undefined ? undefined : numberFrom("adjust", adjust || "0"),
    comment: values.comment,
    keep: rival && 1,
  };
}
