// When plain folders of one name are two students'.

import { isNamedForSection } from "../../grader/collect/names";
import { groupBy } from "../../lists";
import { baseName, fullName, type Sender } from "./senders";

/** Returns the ones that share their base name with another. */
export function namesakesIn<Named extends Pick<Sender, "name">>(all: readonly Named[]): Set<Named> {
  return new Set([...groupBy(all, baseName).values()].filter((alike) => alike.length > 1).flat());
}

/** Picks out, by full name, the folders that are known to be apart or have a namesake in another section. */
export function splitNamesakes<Upload extends Sender>(
  uploads: Upload[],
  isApart: (upload: Upload) => boolean,
): { namesakes: Upload[][]; others: Upload[] } {
  const inSections = uploads.filter(({ section }) => section);
  const downloads = [...groupBy(inSections, ({ received }) => received).values()].map(
    (all) => new Set(all.map(({ section }) => section)),
  );
  // Two labs share out one class. But late/ may hold the same students as either.
  const areRivals = ({ section: a }: Sender, { section: b }: Sender): boolean =>
    !!a &&
    !!b &&
    a !== b &&
    ([a, b].every(isNamedForSection) || downloads.some((one) => one.has(a) && one.has(b)));
  const namesakes = [...groupBy(uploads, baseName).values()].flatMap((alike) =>
    [...groupBy(alike, fullName).values()].filter(
      (all) => all.some(isApart) || alike.some((other) => areRivals(all[0]!, other)),
    ),
  );
  const picked = new Set(namesakes.flat());
  return { namesakes, others: uploads.filter((upload) => !picked.has(upload)) };
}
