// A name as its words, with no case, accents or punctuation.

/** Letters whose stroke or shape Unicode does not count as an accent. */
const PLAIN: Record<string, string> = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

/** An apostrophe is dropped, as in a download's "ONeil". So are the zeros in front of a number. */
export function wordsOf(text: string): string[] {
  const letters = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’ʼ]/g, "")
    .replace(/[łøđıßæœ]/g, (letter) => PLAIN[letter]!);
  return (letters.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map((word) =>
    word.replace(/^0+(?=\d+$)/, ""),
  );
}

/**
 * Sorts a name's letters, so that "Lee, Ann" equals "annlee". It can confirm a match by id, but is too
 * weak to make one.
 */
export function lettersOf(name: string): string {
  return [...wordsOf(name).join("")].sort().join("");
}

export function haveSameLetters(a: string, b: string): boolean {
  return lettersOf(a) === lettersOf(b);
}
