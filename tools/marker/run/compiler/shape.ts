// Reduces a file to fingerprints of its structure: what is left without names, text in quotes,
// comments, modifiers and layout.

// @ts-expect-error It is an ES module, which the build puts into the compiler's one file.
import { WinnowFilter } from "@dodona/dolos-core";
import ts from "typescript";

/** Fingerprints of a file's runs of tokens, and the number of syntax nodes in it. */
export interface Shape {
  readonly prints: readonly number[];
  readonly size: number;
}

const BOARD_METHODS = /^(getLength|getLanding|isSnake|isLadder|getSnakeTail|getLadderTop)$/;
/** A fingerprint covers about a statement, and one in each window is kept. */
const [RUN, WINDOW] = [12, 3];

export function shapeOf(tree: ts.SourceFile): Shape {
  let size = 0;
  const tokensOf = (node: ts.Node): string[] => {
    // Brackets, and braces round one statement, are layout.
    if (ts.isParenthesizedExpression(node)) return tokensOf(node.expression);
    if (ts.isBlock(node) && node.statements.length === 1) return tokensOf(node.statements[0]!);
    if (isLayout(node)) return [];
    size++;
    if (ts.isMemberName(node)) return ["name"];
    if (ts.isStringLiteralLike(node)) return ["text"];
    // A new name turns `{ die }` into `{ die: cube }`.
    if (ts.isShorthandPropertyAssignment(node))
      return [ts.SyntaxKind[ts.SyntaxKind.PropertyAssignment], "name", "name"];
    if (ts.isBindingElement(node) && ts.isIdentifier(node.name)) return ["binding"];
    if (ts.isNumericLiteral(node)) return [node.text];
    const parts: string[][] = [];
    node.forEachChild((child) => void parts.push(tokensOf(child)));
    // The order of a file's functions, or of a class's members, is ignored too.
    if (ts.isSourceFile(node) || ts.isClassLike(node)) parts.sort();
    return [ts.SyntaxKind[node.kind] + fixedName(node), ...parts.flat()];
  };
  const prints = new WinnowFilter(RUN, WINDOW).fingerprints(tokensOf(tree));
  return { prints: prints.map(({ hash }: { hash: number }) => hash), size };
}

/** Gives the name of a method of Math or of the board, which no student can change. */
function fixedName(node: ts.Node): string {
  if (!ts.isPropertyAccessExpression(node)) return "";
  const isOfMath = ts.isIdentifier(node.expression) && node.expression.text === "Math";
  return isOfMath || BOARD_METHODS.test(node.name.text) ? node.name.text : "";
}

function isLayout(node: ts.Node): boolean {
  return (
    ts.isEmptyStatement(node) ||
    ts.isSemicolonClassElement(node) ||
    ts.isImportDeclaration(node) ||
    ts.isModifier(node)
  );
}
