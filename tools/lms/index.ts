import { blackboard } from "./blackboard";
import { brightspace } from "./brightspace";
import { canvas } from "./canvas";
import { moodle } from "./moodle";
import type { System } from "./system";

/** Canvas comes last, because its names are the easiest to match by chance. */
export const SYSTEMS: readonly System[] = [moodle, brightspace, blackboard, canvas];
