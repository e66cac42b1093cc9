// snakes autograder

import { printable } from "../../internal/errors";
import { autograderZip } from "../course/autograder";
import { requireNew, save } from "../saving";

export async function run(path: string): Promise<number> {
  requireNew(path);
  save(path, await autograderZip());
  console.log(
    `Wrote ${printable(path)}. In Gradescope, give the autograder 5 points and upload it.`,
  );
  return 0;
}
