// snakes generate

import { generate, type Order } from "../engine/analysis/generate";
import { formatFile } from "../engine/formats/write";
import { withProgress } from "./progress";

export async function run(order: Order): Promise<number> {
  process.stdout.write(formatFile(await withProgress((progress) => generate(order, progress))));
  return 0;
}
