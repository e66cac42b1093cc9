// Reduces a syntax tree to the facts that the rubric needs.

import ts from "typescript";
import { type Comment, commentOn, headerOf } from "./comments";
import { type Shape, shapeOf } from "./shape";

/** It is sent to the marker as JSON. */
export interface Outline extends Clues {
  readonly header: Comment;
  /** The classes, methods and functions that need a comment. */
  readonly subjects: { name: string; line: number; comment: Comment }[];
  /** Every function and loop, outer ones first. */
  readonly scopes: Scope[];
  readonly lineStarts: readonly number[];
  readonly shape: Shape;
}

export interface Scope {
  readonly kind: "function" | "loop";
  readonly name?: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export function outlineOf(tree: ts.SourceFile): Outline {
  const lineOf = (node: ts.Node): number =>
    tree.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  const scopes: Scope[] = [];
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    nodes.push(node);
    const kind = ts.isFunctionLike(node)
      ? "function"
      : ts.isIterationStatement(node, false) && "loop";
    if (kind)
      scopes.push({ kind, name: nameOf(node), line: lineOf(node), start: node.pos, end: node.end });
    node.forEachChild(visit);
  };
  visit(tree);
  return {
    header: headerOf(tree),
    subjects: tree.statements.flatMap(subjectsIn).map(({ node, anchor }) => ({
      name: nameOf(node) ?? "The default export",
      line: lineOf(anchor),
      comment: commentOn(node, anchor),
    })),
    scopes,
    lineStarts: tree.getLineStarts(),
    ...cluesIn(nodes, lineOf),
    shape: shapeOf(tree),
  };
}

/**
 * Lists the classes, methods and top-level functions, each with the statement or member in front
 * of which its comment goes. A constructor shares its class's comment, and a private shorthand
 * such as `const say = (text) => …` needs none.
 */
function subjectsIn(anchor: ts.Node): { node: ts.Node; anchor: ts.Node }[] {
  if (ts.isClassDeclaration(anchor))
    return [{ node: anchor, anchor }, ...anchor.members.flatMap(subjectsIn)];
  if (ts.isFunctionDeclaration(anchor) || ts.isMethodDeclaration(anchor) || ts.isAccessor(anchor)) {
    return anchor.body ? [{ node: anchor, anchor }] : [];
  }
  if (ts.isExpressionStatement(anchor) && ts.isBinaryExpression(anchor.expression)) {
    const { left, right: node } = anchor.expression;
    return /\.prototype\./.test(left.getText()) && ts.isFunctionLike(node)
      ? [{ node, anchor }]
      : [];
  }
  const declarations = ts.isVariableStatement(anchor)
    ? anchor.declarationList.declarations
    : [anchor].filter(ts.isPropertyDeclaration);
  return declarations.flatMap(({ initializer: node }) => {
    if (!node || !(ts.isArrowFunction(node) || ts.isFunctionExpression(node))) return [];
    const isShorthand =
      ts.isVariableStatement(anchor) && !anchor.modifiers && !ts.isBlock(node.body);
    return isShorthand ? [] : [{ node, anchor }];
  });
}

/** Returns the name of a class or function, or of the variable or field that it is assigned to. */
function nameOf(node: ts.Node): string | undefined {
  const { parent } = node;
  const assigned =
    ts.isPropertyDeclaration(parent) || ts.isVariableDeclaration(parent) ? parent.name : undefined;
  return (ts.getNameOfDeclaration(node as ts.Declaration) ?? assigned)?.getText();
}

export interface Clues {
  readonly numbers: { value: number; line: number }[];
  /** The calls of methods whose result is not used. */
  readonly droppedCalls: { name: string; line: number }[];
  /** For each method that returns a field, the line that gives the field its first value. */
  readonly defaults: { accessor: string; line: number }[];
}

function cluesIn(nodes: readonly ts.Node[], lineOf: (node: ts.Node) => number): Clues {
  const dropped = nodes
    .filter(ts.isExpressionStatement)
    .map(({ expression }) => expression)
    .filter(ts.isCallExpression)
    .map(({ expression }) => expression)
    .filter(ts.isPropertyAccessExpression);
  return {
    numbers: nodes
      .filter(ts.isNumericLiteral)
      .map((node) => ({ value: Number(node.text), line: lineOf(node) })),
    droppedCalls: dropped.map((node) => ({ name: node.name.text, line: lineOf(node) })),
    defaults: nodes
      .filter(ts.isClassLike)
      .flatMap(defaultsIn)
      .map(({ accessor, node }) => ({ accessor, line: lineOf(node) })),
  };
}

/** Finds, for each method that reads a field, where that field gets its first value. */
function defaultsIn({ members }: ts.ClassLikeDeclaration): { accessor: string; node: ts.Node }[] {
  const constructor = members.find(ts.isConstructorDeclaration);
  const statements = constructor?.body?.statements ?? [];
  const declarations = [...members, ...(constructor?.parameters ?? [])];
  return members.flatMap((member) => {
    const field = /(?:return|=>)\s+this\.(#?\w+)/.exec(member.getText())?.[1];
    if (!field || !member.name) return [];
    const node =
      statements.findLast((one) => /^this\.(#?\w+)\s*=/.exec(one.getText())?.[1] === field) ??
      declarations.find(({ name }) => name?.getText() === field);
    return node ? [{ accessor: member.name.getText(), node }] : [];
  });
}
