import { createHash } from "node:crypto";

/** Hashes anything that JSON can hold. Saved courses depend on its exact value. */
export function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}
