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

/** The random numbers of node:crypto, taken from a seeded source. */
export function seededCrypto(random: () => number): object {
  const fill = <T extends ArrayBufferView>(array: T): T => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = random() * 256;
    return array;
  };
  const randomInt = (first: number, second?: number): number => {
    const [low, high] = second === undefined ? [0, first] : [first, second];
    if (!Number.isInteger(low) || !Number.isInteger(high) || high <= low)
      throw new RangeError("randomInt needs whole numbers, with the maximum above the minimum");
    return low + Math.floor(random() * (high - low));
  };
  const randomBytes = (size: number): Buffer => fill(Buffer.alloc(size));
  const randomUUID = (): string =>
    randomBytes(16)
      .toString("hex")
      .replace(/(.{8})(.{4}).(...).(...)/, "$1-$2-4$3-8$4-");
  const webcrypto = { getRandomValues: fill, randomUUID };
  return { ...webcrypto, webcrypto, randomInt, randomBytes, randomFillSync: fill };
}
