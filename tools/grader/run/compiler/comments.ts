// Finds the comments on a file, class or function, and tells words from reminders and old code.

import ts from "typescript";
import type { Comment } from "./protocol";

const BEST_FIRST: Comment[] = ["words", "todo", "code"];
/** "Todo" also starts Spanish sentences, so in lower case it needs a mark of its own. */
const TODO = /^\W*(TODO|FIXME)\b|^\W*@todo|^\W*([Tt]o ?[Dd]o|[Ff]ixme)\s*([:(-]|$)/;
const DIRECTIVE =
  /^\W*(eslint[- ]|prettier-ignore|istanbul ignore|ts-(ignore|expect|nocheck|check)|reference \w+=)/;
/** A line that opens, closes or goes on with something longer. */
const PART_OF_CODE =
  /^[)\]}]|^(if|for|while|do|else|switch|try|class|export|function)\b.*[{)]$|\)(: [\w<>[\]| ]+)? ?(=> ?)?\{$|\w\($/;

/** A comment counts above its subject, after it on the same line, or on either side of its `{`. */
export function commentOn(node: ts.Node, anchor: ts.Node): Comment {
  const { text } = anchor.getSourceFile();
  // Code on one line has its comments between its statements, which the compiler calls trailing.
  const isInline = /^[ \t]*\/\*/.test(text.slice(anchor.pos, anchor.pos + 20));
  const body = (node as ts.FunctionLikeDeclaration).body;
  return bestOf(text, [
    ownAbove(text, anchor.pos),
    beside(text, anchor.end),
    isInline ? beside(text, anchor.pos) : [],
    ...(body && ts.isBlock(body)
      ? [body.pos, body.statements.pos].flatMap((at) => [beside(text, at), above(text, at)])
      : []),
    ...(ts.isClassDeclaration(node) ? insideClass(node) : []),
  ]);
}

/**
 * A file's comment comes before its code, among any imports and directives. The comment of a class
 * that opens the file will do, but not that of a function below the imports.
 */
export function headerOf({ text, statements }: ts.SourceFile): Comment {
  const index = statements.findIndex((statement) => !isPreamble(statement));
  const first = statements[index];
  const preamble = first ? statements.slice(0, index) : statements;
  const runs = [above(text, 0), ...preamble.map(({ pos }) => above(text, pos))];
  if (!first) return bestOf(text, runs);
  const own = above(text, first.pos);
  if (ts.isClassDeclaration(first)) return bestOf(text, [...runs, own, ...insideClass(first)]);
  return bestOf(text, [...runs, own.filter(({ end }) => standsApart(text, end, first))]);
}

/** A file's comment also serves the class that opens it, unless a TODO stands between them. */
function ownAbove(text: string, position: number): ts.CommentRange[] {
  const all = above(text, position);
  const apart = all.findIndex(({ end }) =>
    /^[ \t\r]*\n[ \t\r]*\n/.test(text.slice(end, end + 200)),
  );
  const nearer = all.slice(apart + 1);
  return position === 0 && bestOf(text, [nearer]) === "todo" ? nearer : all;
}

function isPreamble(statement: ts.Statement): boolean {
  return (
    ts.isImportDeclaration(statement) ||
    ts.isImportEqualsDeclaration(statement) ||
    (ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression)) ||
    (ts.isVariableStatement(statement) && /= *require\(/.test(statement.getText()))
  );
}

/** The comments just inside a class, as in Python, except for the first method's own. */
function insideClass(node: ts.ClassDeclaration): ts.CommentRange[][] {
  const { text } = node.getSourceFile();
  const [first] = node.members;
  const isMethod = first && (ts.isMethodDeclaration(first) || /^[^;]*=>/.test(first.getText()));
  const inside = above(text, node.members.pos);
  const heading = (node.heritageClauses ?? node.name)?.end ?? node.members.pos - 1;
  return [
    beside(text, heading),
    above(text, heading),
    beside(text, node.members.pos),
    inside.filter(({ end }) => !isMethod || standsApart(text, end, first)),
  ];
}

/** Tells whether a blank line or a block comment comes between a comment and a node. */
function standsApart(text: string, end: number, node: ts.Node): boolean {
  return /\n[ \t\r]*\n|\/\*/.test(text.slice(end, node.getStart()));
}

function above(text: string, position: number): ts.CommentRange[] {
  return ts.getLeadingCommentRanges(text, position) ?? [];
}

function beside(text: string, position: number): ts.CommentRange[] {
  return ts.getTrailingCommentRanges(text, position) ?? [];
}

function bestOf(text: string, runs: ts.CommentRange[][]): Comment {
  const kinds = runs.flatMap((run) => {
    const comments = run.map(({ pos, end }) =>
      text.slice(pos, end).replace(/^\/[/*]+|\*+\/$|^[ \t]*\*/gm, ""),
    );
    return comments.length > 1 && isCode(comments.join("\n")) ? "code" : comments.map(kindOf);
  });
  return BEST_FIRST.find((kind) => kinds.includes(kind)) ?? "none";
}

function kindOf(comment: string): Comment {
  if (!/\p{L}{2}|\w\W{1,3}\w/u.test(comment) || DIRECTIVE.test(comment)) return "none";
  if (TODO.test(comment.trim())) return "todo";
  const isPart = !comment.includes("\n") && PART_OF_CODE.test(comment.trim());
  return isPart || isCode(comment) ? "code" : "words";
}

/** Tells whether text has code's punctuation and parses, as statements or as members of a class. */
function isCode(text: string): boolean {
  if (!/[=;{]|\w\(|^\s*(import |return \w+\.\w)/.test(text) || /^\s*(\/\/|@)/.test(text))
    return false;
  return [text, `class C {${text}\n}`].some((code) => {
    const tree = ts.createSourceFile("comment.ts", code, ts.ScriptTarget.Latest);
    return (tree as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length === 0;
  });
}
