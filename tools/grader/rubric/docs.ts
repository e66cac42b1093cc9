import ts from "typescript";
import { ROLES } from "../run/child/protocol";
import type { Check, Finding, Work } from "./check";
import { nameOf, placeOfNode } from "./syntax";

/** A class or function, and the statement or member in front of which its comment goes. */
interface Subject {
  readonly node: ts.Node;
  readonly anchor: ts.Node;
}

const MOST_LISTED = 8;
const NOT_DOCUMENTATION =
  /^\W*(todo|fixme|eslint|prettier|istanbul|ts-(ignore|expect|nocheck)|reference \w+=)/i;
const CODE =
  /^\W*(import .*from|(const|let|var) \w+ ?[=:]|console\.|return\b.*;$|[\w.]+( ?= ?|\().*;$)/;

export const DOCS_CHECKS: Check[] = [
  {
    says: "each file has a comment at its top",
    fault: (work) =>
      ROLES.flatMap((role): Finding[] => {
        const file = work.sources.roles[role];
        if (!file)
          return [{ message: `${role}.ts is missing, so it has no comments.`, file: `${role}.ts` }];
        if (hasHeader(work.compiled.trees.get(file)!)) return [];
        return [
          {
            message: `${file} has no comment at the top to say what the file is for.`,
            file,
            line: 1,
          },
        ];
      }),
  },
  {
    says: "each class, method and function has a comment",
    fault: (work) => {
      const bare = subjects(work).filter((subject) => !isDocumented(subject));
      const findings: Finding[] = bare.slice(0, MOST_LISTED).map(({ node, anchor }) => ({
        message: `${nameOf(node) ?? "The default export"} has no comment`,
        ...placeOfNode(work, anchor),
      }));
      if (bare.length > MOST_LISTED)
        findings.push({ message: `${bare.length - MOST_LISTED} more have no comment` });
      return findings;
    },
  },
];

export function docsEvidence(work: Work): Finding[] {
  const message = `The three files and their ${subjects(work).length} classes and functions have comments. Read them: the marker cannot tell whether they are true.`;
  return [{ message, file: work.sources.roles.SLGame, line: 1 }];
}

/**
 * Lists the classes, methods and top-level functions. A constructor shares its class's comment,
 * and a private shorthand such as `const say = (text) => …` needs none.
 */
function subjects({ compiled }: Work): Subject[] {
  const isFunction = (node?: ts.Node): node is ts.Expression =>
    !!node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
  const inside = (anchor: ts.Node): Subject[] => {
    if (ts.isClassDeclaration(anchor))
      return [{ node: anchor, anchor }, ...anchor.members.flatMap(inside)];
    if (
      ts.isFunctionDeclaration(anchor) ||
      ts.isMethodDeclaration(anchor) ||
      ts.isAccessor(anchor)
    ) {
      return anchor.body ? [{ node: anchor, anchor }] : [];
    }
    const declarations = ts.isVariableStatement(anchor)
      ? anchor.declarationList.declarations
      : ts.isPropertyDeclaration(anchor)
        ? [anchor]
        : [];
    return declarations.flatMap(({ initializer: node }) =>
      isFunction(node) && !isShorthand(node, anchor) ? [{ node, anchor }] : [],
    );
  };
  return [...compiled.trees.values()].flatMap((tree) => tree.statements.flatMap(inside));
}

function isShorthand(node: ts.Node, anchor: ts.Node): boolean {
  const isPrivate = ts.isVariableStatement(anchor) && !anchor.modifiers;
  return isPrivate && ts.isArrowFunction(node) && !ts.isBlock(node.body);
}

/** A comment counts above its subject, after it on the same line, or first in its body. */
function isDocumented({ node, anchor }: Subject): boolean {
  const { text } = anchor.getSourceFile();
  const ranges = [
    ts.getLeadingCommentRanges(text, anchor.pos),
    ts.getTrailingCommentRanges(text, anchor.end),
  ];
  // Code on one line has its comments between its statements, which the compiler calls trailing.
  if (/^[ \t]*\/\*/.test(text.slice(anchor.pos, anchor.pos + 20)))
    ranges.push(ts.getTrailingCommentRanges(text, anchor.pos));
  const body = (node as ts.FunctionLikeDeclaration).body;
  if (body && ts.isBlock(body)) {
    ranges.push(
      ts.getTrailingCommentRanges(text, body.statements.pos),
      ts.getLeadingCommentRanges(text, body.statements.pos),
    );
  }
  return (
    comments(
      text,
      ranges.flatMap((found) => found ?? []),
    ).length > 0
  );
}

/**
 * A file's comment comes before its code, above or below its imports. The comment of a class that
 * opens the file will do, but not that of a function below the imports.
 */
function hasHeader({ text, statements }: ts.SourceFile): boolean {
  const above = (position: number): ts.CommentRange[] =>
    comments(text, ts.getLeadingCommentRanges(text, position) ?? []);
  const first = statements.find((statement) => !ts.isImportDeclaration(statement));
  if (above(0).length > 0 || !first) return above(0).length > 0;
  const [comment] = above(first.pos);
  if (!comment) return false;
  return (
    ts.isClassDeclaration(first) || /\n\s*\n|\/\*/.test(text.slice(comment.end, first.getStart()))
  );
}

/** Keeps the comments that say something: not reminders, directives or switched-off code. */
function comments(text: string, ranges: readonly ts.CommentRange[]): ts.CommentRange[] {
  return ranges.filter(({ pos, end }) => {
    const comment = text.slice(pos, end);
    return /\p{L}{2}/u.test(comment) && !NOT_DOCUMENTATION.test(comment) && !CODE.test(comment);
  });
}
