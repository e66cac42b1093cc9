// Parses hand-typed JSON, with errors that give the line and the likely mistake.

import { printParseErrorCode, visit } from "jsonc-parser";
import { quote } from "../../internal/errors";

const MAX_DEPTH = 20;

/** Patterns for the text at which the parser stopped, each with its advice. */
const SLIPS: [start: RegExp, cause: string][] = [
  [/^[/#]/, "JSON has no comments; take this one out"],
  [/^[“”„‘’]/, 'these are curly quotes; type straight ones, as in "title"'],
  [/^'/, 'these are single quotes; type double ones, as in "title"'],
  [/^,\s*[\]}]/, "there is a comma after the last entry; take it out"],
  [/^[A-Za-z]/, "this word needs double quotes, or to be true, false or null in small letters"],
];

export function parseJson(json: string): unknown {
  const refuse = (offset: number, why: string): never => {
    throw new Error(`line ${json.slice(0, offset).split(/\r\n?|\n/).length}: ${why}`);
  };
  const refuseSlip = (offset: number, otherwise?: string): void => {
    const cause = SLIPS.find(([start]) => start.test(json.slice(offset)))?.[1] ?? otherwise;
    if (cause) refuse(offset, `it is not JSON: ${cause}`);
  };
  // The keys so far in each open bracket. JSON.parse would silently take the last of a repeated one.
  const open: Set<string>[] = [];
  const begin = (offset: number): void => {
    if (open.push(new Set()) > MAX_DEPTH)
      refuse(offset, `brackets are nested over ${MAX_DEPTH} deep, which no setting needs`);
  };
  visit(
    json,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(key, offset) {
        if (open.at(-1)!.has(key)) refuse(offset, `${quote(key)} is given twice; keep one`);
        open.at(-1)!.add(key);
      },
      onSeparator: (_, offset) => refuseSlip(offset),
      // The code is words run together, as in "CommaExpected".
      onError: (code, offset) =>
        refuseSlip(
          offset,
          printParseErrorCode(code)
            .replace(/\B[A-Z]/g, " $&")
            .toLowerCase(),
        ),
    },
    { disallowComments: true },
  );
  return JSON.parse(json);
}
