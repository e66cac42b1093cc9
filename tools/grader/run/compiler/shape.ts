// Reduces a file to its structure: what is left without names, text in quotes, comments and layout.

import { createHash } from "node:crypto";
import ts from "typescript";

/** A fingerprint of a file's structure, and the number of syntax nodes in it. */
export interface Shape {
  readonly digest: string;
  readonly size: number;
}

const BOARD_METHODS = /^(getLength|getLanding|isSnake|isLadder|getSnakeTail|getLadderTop)$/;

export function shapeOf(tree: ts.SourceFile): Shape {
  let size = 0;
  const describe = (node: ts.Node): string => {
    // Brackets, and braces round one statement, are layout.
    if (ts.isParenthesizedExpression(node)) return describe(node.expression);
    if (ts.isBlock(node) && node.statements.length === 1) return describe(node.statements[0]!);
    if (isLayout(node)) return "";
    size++;
    if (ts.isMemberName(node)) return "n";
    if (ts.isStringLiteralLike(node)) return "s";
    // A new name turns `{ die }` into `{ die: cube }`.
    if (ts.isShorthandPropertyAssignment(node)) return `${ts.SyntaxKind.PropertyAssignment}:(nn)`;
    if (ts.isBindingElement(node) && ts.isIdentifier(node.name)) return "b";
    if (ts.isNumericLiteral(node)) return `${node.text}#`;
    const parts: string[] = [];
    node.forEachChild((child) => void parts.push(describe(child)));
    // So is the order of a file's functions, or of a class's members.
    if (ts.isSourceFile(node) || ts.isClassLike(node)) parts.sort();
    const { operator = "" } = node as ts.PrefixUnaryExpression;
    return `${node.kind}:${operator}${fixedName(node)}(${parts.join("")})`;
  };
  const digest = createHash("sha256").update(describe(tree)).digest("hex");
  return { digest, size };
}

/** Gives the name of a method of Math or of the board, which no student can change. */
function fixedName(node: ts.Node): string {
  if (!ts.isPropertyAccessExpression(node)) return "";
  const isOfMath = ts.isIdentifier(node.expression) && node.expression.text === "Math";
  return isOfMath || BOARD_METHODS.test(node.name.text) ? node.name.text : "";
}

function isLayout(node: ts.Node): boolean {
  return (
    ts.isEmptyStatement(node) || ts.isSemicolonClassElement(node) || ts.isImportDeclaration(node)
  );
}
