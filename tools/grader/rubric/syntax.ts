// Questions about a student's syntax trees.

import ts from "typescript";
import type { Frame } from "../run/child/protocol";
import type { Work } from "./check";

interface Site {
  /** The innermost node at the place. */
  readonly node: ts.Node;
  /** The function that it is in, or else its file. */
  readonly holder: ts.Node;
  /** Whether a loop of that function is round it. */
  readonly inLoop: boolean;
}

const sitesByWork = new WeakMap<Work, Map<string, Site>>();

/** Finds what surrounds a place on the call stack. */
export function enclosing(work: Work, frame: Frame): Site {
  const sites = sitesByWork.get(work) ?? sitesByWork.set(work, new Map()).get(work)!;
  const key = `${frame.file}:${frame.line}:${frame.column}`;
  if (!sites.has(key)) {
    const tree = work.compiled.trees.get(frame.file)!;
    const { position } = work.compiled.locate(frame);
    let site: Site = { node: tree, holder: tree, inLoop: false };
    const descend = (node: ts.Node): void => {
      if (position < node.pos || position >= node.end) return;
      if (ts.isFunctionLike(node)) site = { node, holder: node, inLoop: false };
      else site = { ...site, node, inLoop: site.inLoop || ts.isIterationStatement(node, false) };
      node.forEachChild(descend);
    };
    tree.forEachChild(descend);
    sites.set(key, site);
  }
  return sites.get(key)!;
}

/** Returns the name of a class or function, or of the variable or field that it is assigned to. */
export function nameOf(node: ts.Node): string | undefined {
  if (ts.isSourceFile(node)) return undefined;
  return ts.getNameOfDeclaration(node as ts.Declaration)?.getText() ?? assignedName(node.parent);
}

function assignedName(parent: ts.Node): string | undefined {
  return ts.isPropertyDeclaration(parent) || ts.isVariableDeclaration(parent)
    ? parent.name.getText()
    : undefined;
}

export function placeOfNode({ compiled }: Work, node: ts.Node): { file: string; line: number } {
  const tree = node.getSourceFile();
  const [file] = [...compiled.trees].find(([, other]) => other === tree)!;
  return { file, line: tree.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
}
