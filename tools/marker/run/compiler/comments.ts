// Finds the comments on a file, class or function.

import ts from "typescript";

/** A comment counts above its subject, after it on the same line, or on either side of its `{`. */
export function commentOn(node: ts.Node, anchor: ts.Node): Comment {
  const file = anchor.getSourceFile();
  const { text } = file;
  // Code on one line has its comments between its statements, which the compiler calls trailing.
  const isInline = /^[ \t]*\/\*/.test(text.slice(anchor.pos, anchor.pos + 20));
  const body = (node as ts.FunctionLikeDeclaration).body;
  return bestOf(file, [
    ownAbove(file, anchor.pos),
    beside(text, anchor.end),
    isInline ? beside(text, anchor.pos) : [],
    ...(body && ts.isBlock(body)
      ? [body.pos, body.statements.pos].flatMap((at) => [beside(text, at), above(text, at)])
      : []),
    ...(ts.isClassDeclaration(node) ? insideClass(node) : []),
  ]);
}

/**
 * Finds a file's comment, which comes before its code, among any imports. The comment on a class that
 * opens the file counts too, but a comment on a function below the imports does not.
 */
export function headerOf(file: ts.SourceFile): Comment {
  const { text, statements } = file;
  const index = statements.findIndex((statement) => !isPreamble(statement));
  const first = statements[index];
  const preamble = first ? statements.slice(0, index) : statements;
  const runs = [above(text, 0), ...preamble.map(({ pos }) => above(text, pos))];
  if (!first) return bestOf(file, runs);
  const own = above(text, first.pos);
  if (ts.isClassDeclaration(first)) return bestOf(file, [...runs, own, ...insideClass(first)]);
  return bestOf(file, [...runs, own.filter(({ end }) => standsApart(text, end, first))]);
}

/** A file's comment also serves the class that opens it, unless a TODO stands between them. */
function ownAbove(file: ts.SourceFile, position: number): ts.CommentRange[] {
  const { text } = file;
  const all = above(text, position);
  const apart = all.findIndex(({ end }) =>
    /^[ \t\r]*\n[ \t\r]*\n/.test(text.slice(end, end + 200)),
  );
  const nearer = all.slice(apart + 1);
  return position === 0 && bestOf(file, [nearer]) === "todo" ? nearer : all;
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

/** What was found where a comment should be: real words, only a TODO, or nothing. */
export type Comment = "words" | "todo" | "none";

const STARTERS_OWN = /TODO: (say what this file|describe)[^.\n]*/gi;
/** The lines of code that the starter's three files come with. */
const STARTERS_CODE =
  /throw new Error\("Write .*|import { \w+ } from "\.\/\w+"|const board = boardData\(.*?\)|if \(require\.main === module\) main/g;

function bestOf(file: ts.SourceFile, runs: ts.CommentRange[][]): Comment {
  const text = runs
    .flat()
    .map(({ pos, end }) => file.text.slice(pos, end))
    .join("\n")
    .replace(STARTERS_CODE, "");
  const own = text.replace(STARTERS_OWN, "");
  if (/[\p{L}\p{N}]/u.test(own)) return "words";
  return own === text ? "none" : "todo";
}
