// Tells a student's comment from the starter's reminder to write one.

import type ts from "typescript";

/** The best thing that stands where a comment should. */
export type Comment = "words" | "todo" | "none";

const STARTERS_OWN = /TODO: (say what this file|describe)[^.\n]*/gi;

export function bestOf(file: ts.SourceFile, runs: ts.CommentRange[][]): Comment {
  const text = runs
    .flat()
    .map(({ pos, end }) => file.text.slice(pos, end))
    .join("\n");
  const own = text.replace(STARTERS_OWN, "");
  if (/[\p{L}\p{N}]/u.test(own)) return "words";
  return own === text ? "none" : "todo";
}
