// Facts about a file's code that lead a finding to its line.

import ts from "typescript";

export interface Clues {
  readonly numbers: { value: number; line: number }[];
  /** The calls of methods whose result is not used. */
  readonly droppedCalls: { name: string; line: number }[];
  /** For each method that returns a field, the line that gives the field its first value. */
  readonly defaults: { accessor: string; line: number }[];
}

export function cluesIn(nodes: readonly ts.Node[], lineOf: (node: ts.Node) => number): Clues {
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
