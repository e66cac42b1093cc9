// Finds work that is the same as other work but for names, text in quotes, comments and layout.
// It is only ever pointed out to a person, and changes no mark.

import { hash } from "../hash";
import { groupBy, listed } from "../lists";
import { lacksFile, type Sources } from "./collect/sources";
import type { Compiled } from "./run/compiler/protocol";

/** A model answer, named as a note would name it. */
export interface Answer extends Pick<Sources, "files" | "roles"> {
  readonly name: string;
}

export const SAME_AS = "the code is the same as that of";
const MOST_NAMES = 5;

/**
 * In syntax nodes. The starter's game has about 50, and the model answer's about 380. Below this, there is
 * little but the starter and the two short classes, which honest students often write alike.
 */
const SMALLEST_GAME = 180;

/** Returns a fingerprint of all a student's code together, unless the game is not yet written. */
export function shapeOfWork(
  { roles }: Pick<Sources, "roles">,
  { outlines }: Compiled,
): string | undefined {
  const files = Object.entries(outlines);
  const game = files.filter(([path]) => path !== roles.Die && path !== roles.Player);
  const size = game.reduce((sum, [, { shape }]) => sum + shape.size, 0);
  if (lacksFile({ roles }) || size < SMALLEST_GAME) return undefined;
  return hash(files.map(([, { shape }]) => shape.digest).sort());
}

export function sameAs(whose: readonly string[]): string {
  return `${SAME_AS} ${listed(whose)}, apart from any names, text in quotes, comments and layout`;
}

/** Who has which shape of work, in one class. */
export class Copies {
  private readonly byShape: Map<string, { name: string }[]>;

  constructor(students: readonly { name: string; shape?: string }[]) {
    const compared = students.filter(({ shape }) => shape);
    this.byShape = groupBy(compared, ({ shape }) => shape!);
  }

  /** Says whose work one student's matches, if anyone's. */
  notesOn(name: string, shape = ""): string[] {
    const same = (this.byShape.get(shape) ?? []).slice(0, MOST_NAMES + 1).map((one) => one.name);
    const others = same.toSpliced(same.indexOf(name), 1);
    const more = (this.byShape.get(shape)?.length ?? 0) - 1 - others.length;
    return others.length > 0 ? [sameAs(more > 0 ? [...others, `${more} more`] : others)] : [];
  }
}
