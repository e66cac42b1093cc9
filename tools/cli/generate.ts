// snakes generate

import { generate, type Order } from "../analysis/generate";
import { formatFile } from "../formats/write";

export function run(order: Order): number {
  process.stdout.write(formatFile(generate(order)));
  return 0;
}
