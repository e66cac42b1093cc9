// snakes review

import { printable, requireRange } from "../../internal/errors";
import { readCourse } from "../course/settings";
import { startReview } from "../review/server";

export async function run(
  folder: string,
  { port = 0, share = "1/1" }: { port?: number; share?: string },
): Promise<number> {
  const { title } = readCourse(folder);
  requireRange("the port", port, 0, 65535);
  const [part = 0, parts = 0] = /^(\d+)\/(\d+)$/.exec(share)?.slice(1).map(Number) ?? [];
  if (part < 1 || part > parts) throw new Error("--share must be one part of several, as in 2/4");
  const address = await startReview({ folder, part, parts }, port);
  console.log(
    `${printable(title)} is ready for review. Each decision is saved at once; Ctrl-C ends.\n${address}`,
  );
  return 0;
}
