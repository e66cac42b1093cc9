/** Lists numbers in order, with runs shortened: "3, 11 to 13, 15". */
export function ranges(numbers: readonly number[]): string {
  const all = new Set(numbers);
  const starts = [...all].filter((n) => !all.has(n - 1)).sort((a, b) => a - b);
  const runs = starts.map((start) => {
    let end = start;
    while (all.has(end + 1)) end++;
    return end === start ? `${start}` : `${start}${end === start + 1 ? ", " : " to "}${end}`;
  });
  return runs.join(", ");
}
