// Tells a comment in the student's own words from a reminder or old code.

import ts from "typescript";
import { parses } from "./braces";

/** The best thing that stands where a comment should. */
export type Comment = "words" | "todo" | "code" | "none";

const BEST_FIRST: Comment[] = ["words", "todo", "code"];
/** "Todo" also starts Spanish sentences, so in lower case it needs a mark of its own. */
const TODO = /^\W*(TODO|FIXME)\b|^\W*@todo|^\W*([Tt]o ?[Dd]o|[Ff]ixme)\s*([:(-]|$)/;
const DIRECTIVE =
  /^\W*(eslint[- ]|prettier-ignore|istanbul ignore|ts-(ignore|expect|nocheck|check)|reference \w+=)/;
/** A line that opens, closes or goes on with something longer. */
const PART_OF_CODE =
  /^[)\]}]|^(if|for|while|do|else|switch|try|class|export|function)\b.*[{)]$|\)(: [\w<>[\]| ]+)? ?(=> ?)?\{$|\w\($/;

/** Returns the best kind in some runs of comments. A run may be one piece of old code. */
export function bestOf(file: ts.SourceFile, runs: ts.CommentRange[][]): Comment {
  const kinds = runs.flatMap((run) => {
    const comments = run.map(({ pos, end }) =>
      file.text.slice(pos, end).replace(/^\/[/*]+|\*+\/$|^[ \t]*\*/gm, ""),
    );
    if (comments.length > 1 && isOldCode(comments.join("\n"), file)) return "code";
    return comments.map((comment) => kindOf(comment, file));
  });
  return BEST_FIRST.find((kind) => kinds.includes(kind)) ?? "none";
}

function kindOf(comment: string, file: ts.SourceFile): Comment {
  if (!/\p{L}{2}|\w\W{1,3}\w/u.test(comment) || DIRECTIVE.test(comment)) return "none";
  if (TODO.test(comment.trim())) {
    // A reminder is one sentence or line. What follows it may be the student's own words.
    const rest = comment
      .trim()
      .split(/(?<=[.!?])\s+|\n/)
      .filter((part) => !TODO.test(part.trim()));
    return kindOf(rest.join("\n"), file) === "words" ? "words" : "todo";
  }
  const isPart = !comment.includes("\n") && PART_OF_CODE.test(comment.trim());
  return isPart || isOldCode(comment, file) ? "code" : "words";
}

/** Tells whether text has code's punctuation, parses as statements or class members, and is this program's. */
function isOldCode(text: string, file: ts.SourceFile): boolean {
  if (!/[=;{]|\w\(|^\s*(import |return \w+\.\w)/.test(text) || /^\s*(\/\/|@)/.test(text))
    return false;
  return (parses(text) || parses(`class C {${text}\n}`)) && !isForeign(text, file);
}

/** `random.randint(1, 6)` parses, but it is another language's way to say what a method does. */
function isForeign(code: string, file: ts.SourceFile): boolean {
  if (/\b(this|let|const|new|import|function)\b|\b(Math|console)\./.test(code)) return false;
  const known = namesIn(file);
  const names = [...namesIn(ts.createSourceFile("comment.ts", code, ts.ScriptTarget.Latest))];
  const strange = names.filter((name) => !known.has(name) && !(name in globalThis));
  return strange.length > 0 && 2 * strange.length >= names.length;
}

function namesIn(node: ts.Node, names = new Set<string>()): Set<string> {
  if (ts.isMemberName(node)) names.add(node.text);
  node.forEachChild((child) => void namesIn(child, names));
  return names;
}
