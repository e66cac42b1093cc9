// Players' names in a file, without a label or a spreadsheet's quotes and empty cells.

const LABEL = /^(names?|players?)( names?| ?\d+)?\s*[:=][\s,;]*(?=\S)/i;
const EMPTY_CELL = /(?<=^|[,;\t])""(?=[,;\t]|$)/g;
const QUOTED = /^["“]((?:[^"“”]|"")*)["”]$/;

/** Reads a line that holds one name, which may have commas in it. */
export function nameOn(text: string): string {
  const cell = /[^\s,;](.*[^\s,;])?/s.exec(text.replace(EMPTY_CELL, ""))?.[0] ?? "";
  const name = unquoted(cell).replace(LABEL, "");
  return name === unquoted(cell) ? name : unquoted(name);
}

/** Reads a line of names, separated by commas or, if that finds too few, by spaces. */
export function namesOn(text: string, count: number): string[] {
  const cells = partsOf(text.replace(LABEL, ""), /"(?:[^"]|"")*"|[^\s,;][^,;\t]*/g);
  if (count === 1) return cells;
  // A spreadsheet may hold the whole line in one cell.
  const listed = cells.length === 1 ? partsOf(cells[0]!, /[^\s,;][^,;\t]*/g) : cells;
  // One colon, in the first name, ends a label in any language.
  if (text.split(":").length === 2 && listed[0]) listed[0] = listed[0].replace(/^[^:]*:\s*/, "");
  const names = listed
    .filter((name) => name !== "")
    .map((name, i) => (i > 0 ? name.replace(/^and /, "") : name));
  return names.length === 1 ? partsOf(names[0]!, /\S+/g) : names;
}

function partsOf(text: string, part: RegExp): string[] {
  return (text.match(part) ?? []).map(nameOn).filter((name) => name !== "");
}

function unquoted(cell: string): string {
  return QUOTED.exec(cell)?.[1]?.replaceAll('""', '"').trim() ?? cell;
}
