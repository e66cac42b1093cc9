// Groups the students of a class whose code is nearly the same.

import { groupBy } from "../lists";
import { ALIKE, isAlikeTo, type Prints, sameAs } from "../marker/copies";
import type { Note } from "../marker/result";

const MOST_NAMES = 5;

export interface Compared {
  /** `key` is unique to the student, and `name` is for messages. */
  readonly key: string;
  readonly name: string;
  readonly shape?: Prints;
}

export class Copies {
  /** Each student in a group is alike to at least one other in it. */
  readonly groups: Compared[][];
  private readonly byKey = new Map<string, Compared[]>();

  constructor(readonly students: readonly Compared[]) {
    // Exact copies are compared only once.
    const same = groupBy(
      students.filter(({ shape }) => shape),
      ({ shape }) => shape!.join(),
    );
    const byShape = new Map([...same.values()].map((all) => [all[0]!.shape!, all]));
    const { compare } = new Intl.Collator("en");
    this.groups = groupsOf([...byShape.keys()])
      .map((shapes) => shapes.flatMap((shape) => byShape.get(shape)!))
      .filter((group) => group.length > 1)
      .map((group) => group.sort((a, b) => compare(a.name, b.name)));
    for (const group of this.groups) for (const { key } of group) this.byKey.set(key, group);
  }

  groupOf(key: string): readonly Compared[] {
    return this.byKey.get(key) ?? [];
  }

  /**
   * Lists the students whose code is like this one's. It stops one past MOST_NAMES, which is enough to
   * say "and others".
   */
  matchesOf(key: string, shape: Prints = []): Compared[] {
    const isAlike = isAlikeTo(shape);
    const matches: Compared[] = [];
    for (const other of this.groupOf(key)) {
      if (matches.length > MOST_NAMES) break;
      if (other.key !== key && isAlike(other.shape!)) matches.push(other);
    }
    return matches;
  }

  notesOn(key: string, shape?: Prints): Note[] {
    const names = this.matchesOf(key, shape).map(({ name }) => name);
    if (names.length > MOST_NAMES) names[MOST_NAMES] = "others";
    return names.length > 0 ? sameAs(names) : [];
  }
}

function groupsOf(shapes: readonly Prints[]): Prints[][] {
  const rare = rarePrintsOf(shapes);
  const ungrouped = new Map<number, Set<Prints>>();
  for (const [shape, prints] of rare)
    for (const print of prints)
      ungrouped.set(print, (ungrouped.get(print) ?? new Set()).add(shape));
  const left = new Set(shapes);
  const take = (shape: Prints): Prints => {
    left.delete(shape);
    for (const print of rare.get(shape)!) ungrouped.get(print)!.delete(shape);
    return shape;
  };

  const groups: Prints[][] = [];
  for (const first of left) {
    const group = [take(first)];
    for (const shape of group) {
      const candidates = new Set(rare.get(shape)!.flatMap((print) => [...ungrouped.get(print)!]));
      group.push(...[...candidates].filter(isAlikeTo(shape)).map(take));
    }
    groups.push(group);
  }
  return groups;
}

/** Two shapes that are alike share one of their rarest fingerprints, so no other pair need be compared. */
function rarePrintsOf(shapes: readonly Prints[]): Map<Prints, number[]> {
  const counts = new Map<number, number>();
  for (const print of shapes.flat()) counts.set(print, (counts.get(print) ?? 0) + 1);
  const rarest = (shape: Prints): number[] =>
    shape
      .toSorted((a, b) => counts.get(a)! - counts.get(b)! || a - b)
      .slice(0, Math.floor((1 - ALIKE) * shape.length) + 1);
  return new Map(shapes.map((shape) => [shape, rarest(shape)]));
}
