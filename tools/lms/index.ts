import { blackboard } from "./blackboard";
import { brightspace } from "./brightspace";
import { canvas } from "./canvas";
import { moodle } from "./moodle";
import type { Origin, System } from "./system";

/** Canvas comes last, because its names are the easiest to match by chance. */
export const SYSTEMS: readonly System[] = [moodle, brightspace, blackboard, canvas];

export function systemOf(origin: Origin | undefined): System | undefined {
  return SYSTEMS.find(({ name }) => name === origin?.system);
}
