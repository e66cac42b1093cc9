// Reads JSON that a person has typed, and names their slip and its line.

import { printable, quote } from "../../internal/errors";

const MAX_DEPTH = 20;
/** A text in quotes with any colon after it, or a mark that matters outside one. */
const TOKEN =
  /("(?:[^"\\\n]|\\.){0,10000}")\s*(:?)|\/[/*]|[#“”„‘’'[\]{}]|,(?=\s*[\]}])|\b[A-Za-z]\w*/g;

const SLIPS: [token: RegExp, cause: string][] = [
  [/^[/#]/, "JSON has no comments; take this one out"],
  [/^[“”„‘’]/, 'these are curly quotes; type straight ones, as in "title"'],
  [/^'/, 'these are single quotes; type double ones, as in "title"'],
  [/^,/, "there is a comma after the last entry; take it out"],
  [
    /^(?!(true|false|null)$)[A-Za-z]/,
    "this word needs double quotes, or to be true, false or null in small letters",
  ],
];

export function parseJson(json: string): unknown {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    throw new Error(whyNotJson(json, error as Error), { cause: error });
  }
  requireShallowWithNoRepeat(json);
  return data;
}

function lineAt(json: string, index: number): string {
  return `line ${json.slice(0, index).split(/\r\n?|\n/).length}: `;
}

function whyNotJson(json: string, { message }: Error): string {
  const position = Number(/position (\d+)/.exec(message)?.[1]);
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (index > position) break;
    const cause = SLIPS.find(([slip]) => slip.test(token))?.[1];
    if (cause) return `${lineAt(json, index)}it is not JSON: ${cause}`;
  }
  const line = Number.isNaN(position) ? "" : lineAt(json, position);
  const reason = message
    .replace(/ in JSON at position.*| is not valid JSON/s, "")
    .replace(/\s+/g, " ");
  return `${line}it is not JSON: ${printable(reason)}`;
}

/** JSON.parse would silently take the last of a repeated key. */
function requireShallowWithNoRepeat(json: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of json.matchAll(TOKEN)) {
    if (token === "}" || token === "]") open.pop();
    if ((token === "{" || token === "[") && open.push(new Set()) > MAX_DEPTH)
      throw new Error(
        `${lineAt(json, index)}brackets are nested over ${MAX_DEPTH} deep, which no setting needs`,
      );
    if (!colon) continue;
    const name: string = JSON.parse(key!);
    if (open.at(-1)!.has(name)) throw new Error(`${quote(name)} is given twice; keep one`);
    open.at(-1)!.add(name);
  }
}
