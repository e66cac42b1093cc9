// Checks and errors whose messages are sentences that are safe to print.

/** Tells whether a value is a whole number from low to high. */
export function isInRange(value: number, low: number, high: number): boolean {
  return Number.isInteger(value) && value >= low && value <= high;
}

/** Throws unless a value is a whole number from low to high. */
export function requireRange(what: string, value: number, low: number, high: number): void {
  if (isInRange(value, low, high)) return;
  throw new RangeError(`${what} is ${value}; it must be a whole number from ${low} to ${high}`);
}

/** Throws unless an argument of a move is a whole number, naming a beginner's likely slip. */
export function requireWhole(name: string, value: unknown): void {
  if (Number.isInteger(value)) return;
  let found = typeof value === "string" ? `the text ${quote(value)}` : printable(String(value));
  if (typeof value === "function") found = "a method; put () after its name to call it";
  else if (value && typeof value === "object") found = "an object";
  throw new TypeError(`a move's argument "${name}" must be a whole number, but it is ${found}`);
}

/** Runs some work on a file, and puts the file's name in front of any error. */
export function naming<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${printable(path)}: ${(error as Error).message}`, { cause: error });
  }
}

/** Shows a piece of a file in a message: quoted, short and safe to print. */
export function quote(text: string): string {
  return `"${printable(text.length > 80 ? `${text.slice(0, 77)}...` : text)}"`;
}

/** Replaces the characters that a terminal would obey with their codes. */
export function printable(text: string): string {
  const code = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\t", " ").replace(/[^ -~\xa0-\u2027\u202f-\u2065\u206a-\uffff]/g, code);
}
