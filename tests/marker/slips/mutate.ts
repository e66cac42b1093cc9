// Makes a beginner's slips mechanically, one in each copy of a correct model-written solution.

import { join } from "node:path";
import ts from "typescript";
import { randomFrom } from "../../../tools/engine/dice";
import { ROOT } from "../../support/helpers";
import { A, B, editor, MODEL, read } from "../solutions";

const sample = (name) => editor(read(join(ROOT, "examples/submissions", name)));

export const SOLUTIONS = [
  MODEL(),
  A(),
  B(),
  sample("ada")("Die.ts", "Math.random() * FACES", "Math.floor($&)"),
  sample("cy")("SLGame.ts", "  if (board.isLadder", "  to = board.getSnakeTail(to);\n$&"),
];

// prettier-ignore
const OPERATORS = {
  "+": ["-", "*"], "-": ["+"], "*": ["+", "/"], "%": ["/"], "=": ["+=", "==="], "+=": ["="],
  "===": ["!==", ">", "<=", "="], "!==": ["==="], "<": ["<=", ">"], "<=": ["<"], ">": [">=", "<"], ">=": [">"],
  "&&": ["||"], "||": ["&&"],
};
const IMPORTS = [
  'import { Dice } from "./Dice";',
  'import * as board from "./SLBoard.ts";',
  'import * as pieces from "./Player.js";',
  'import "./helpers";',
  'import _ from "lodash";',
  'import { isToken } from "typescript";',
  'import promptSync from "prompt-sync";',
  'import { prompt } from "prompt-sync";',
  'import { Console } from "console";',
  'import { randomint } from "node:crypto";',
  'import { quote } from "./internal/errors";',
  'import { Jump } from "./SLBoard";',
];

/** Each kind of slip lists the edits that it can make at a node, as [start, end, new text]. */
const KINDS = {
  "a statement": (node) =>
    ts.isStatement(node) && !ts.isBlock(node) ? [[node.getStart(), node.end, ";"]] : [],
  "an initial value": (node) =>
    (ts.isPropertyDeclaration(node) || ts.isVariableDeclaration(node)) && node.initializer
      ? [
          [(node.type ?? node.name).end, node.initializer.end, ""],
          [node.name.end, node.initializer.end, `!: ${node.type?.getText() ?? "any"}`],
        ]
      : [],
  "a return": (node) =>
    ts.isReturnStatement(node) ? [[node.getStart(), node.getStart() + "return".length, ""]] : [],
  "a this": (node) =>
    ts.isPropertyAccessExpression(node) && node.expression.getText() === "this"
      ? [[node.getStart(), node.name.getStart(), ""]]
      : [],
  "a pair of brackets": (node) => {
    if (ts.isCallExpression(node)) return [[node.expression.end, node.end, ""]];
    return ts.isParenthesizedExpression(node)
      ? [[node.getStart(), node.end, node.expression.getText()]]
      : [];
  },
  "a number": (node) =>
    ts.isNumericLiteral(node)
      ? [-1, 1, 0.5].map((step) => [node.getStart(), node.end, `(${Number(node.text) + step})`])
      : [],
  "an operator": ({ operatorToken: sign }) =>
    (OPERATORS[sign?.getText()] ?? []).map((other) => [sign.getStart(), sign.end, other]),
  "an import": (node) =>
    ts.isSourceFile(node)
      ? IMPORTS.map((line) => [node.getStart(), node.getStart(), `${line}\n`])
      : [],
};

function slipsIn(files) {
  return Object.entries(files).flatMap(([file, text]) => {
    const nodes = [ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true)];
    for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
    return Object.entries(KINDS).flatMap(([kind, editsAt]) =>
      nodes.flatMap(editsAt).map(([start, end, added]) => {
        const line = text.slice(0, start).split("\n").length;
        const change = `${JSON.stringify(text.slice(start, end))} to ${JSON.stringify(added)}`;
        return {
          name: `${kind}, ${file}:${line}: ${change}`,
          files: { ...files, [file]: text.slice(0, start) + added + text.slice(end) },
        };
      }),
    );
  });
}

/** Returns some different slips, or all that there are. */
export function someSlips(count, seed, solutions = SOLUTIONS) {
  const random = randomFrom(seed);
  return solutions
    .flatMap(slipsIn)
    .map((slip) => ({ ...slip, place: random() }))
    .sort((a, b) => a.place - b.place)
    .slice(0, count);
}
