/** Writes a text as one word of a command that a person can paste. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{M}\p{N}_./:-]+$/u.test(text)) return text;
  // Double quotes work in every shell, but these characters stay special inside them, so use single quotes
  // for those.
  return /["$`!]|\\(\\|$)/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
