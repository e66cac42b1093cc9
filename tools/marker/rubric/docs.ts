import { ROLES } from "../run/child/protocol";
import type { Comment } from "../run/compiler/comments";
import type { Checks, Finding, Work } from "./check";

const LACKS: Record<Exclude<Comment, "words">, string> = {
  none: "has no comment",
  todo: "has only a leftover TODO for a comment",
};

export const DOCS_CHECKS: Checks = {
  any: {
    says: "the work has comments of the student's own",
    *faults({ code }) {
      const all = Object.values(code.outlines).flatMap(({ header, subjects }) => [
        header,
        ...subjects.map(({ comment }) => comment),
      ]);
      if (!all.includes("words"))
        yield { message: "No file, class or function has a comment that describes it." };
    },
  },
  headers: {
    says: "each file has a comment at its top",
    detail: "some comments missing",
    lists: ROLES.length,
    *faults({ sources, code }) {
      for (const role of ROLES) {
        const file = sources.roles[role];
        const header = code.outlines[file ?? ""]?.header;
        if (!header)
          yield { message: `${role}.ts is missing, so it has no comments.`, file: `${role}.ts` };
        else if (header !== "words")
          yield {
            message: `${file} ${LACKS[header]} at the top to say what the file is for.`,
            file,
            line: 1,
          };
      }
    },
  },
  comments: {
    says: "each class, method and top-level function has a comment",
    detail: "some comments missing",
    lists: 8,
    *faults({ code }) {
      for (const [file, { subjects }] of Object.entries(code.outlines)) {
        for (const { name, line, comment } of subjects) {
          if (comment !== "words") yield { message: `${name} ${LACKS[comment]}`, file, line };
        }
      }
    },
  },
};

export function docsEvidence({ code }: Work): Finding[] {
  const count = Object.values(code.outlines).flatMap(({ subjects }) => subjects).length;
  const message = `The files and their ${count} classes and functions have comments. Only a person can tell whether they are true.`;
  return [{ message, line: 1 }];
}
