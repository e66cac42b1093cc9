const { imul } = Math;

/** A seeded stand-in for Math.random: a counter put through MurmurHash3's last step. */
export function seededRandom(seed: number): () => number {
  return () => {
    seed = (seed + 0x9e3779b9) | 0;
    let bits = imul(seed ^ (seed >>> 15), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 15), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
