// Decides which of a course's students each submission is from.

import type { Submission } from "../grader/collect/submission";
import { groupBy } from "../lists";
import { freeName } from "../saving";
import type { Marked } from "./records";

/** A student's place in the course. `marked` is an error if their result.json cannot be read. */
export interface Place {
  readonly folder: string;
  marked?: Marked | Error;
}

export function recordIn({ marked }: Place): Marked | undefined {
  return marked instanceof Error ? undefined : marked;
}

/** A student is known by the LMS's id, else by name. A new one gets a folder that nobody has. */
export function placesFor(
  submissions: readonly Submission[],
  places: readonly Place[],
): Map<Place, Submission> {
  const found = byId(submissions, places);
  const taken = new Set(found.values());
  // Exact names go first, so that Ann and ann, once they are two students, stay so.
  for (const form of [(name: string) => name, (name: string) => name.normalize().toLowerCase()]) {
    const byName = groupBy(
      places.flatMap((place) =>
        [...new Set(namesOf(place).map(form))].map((name) => ({ name, place })),
      ),
      ({ name }) => name,
    );
    for (const submission of submissions.filter((one) => !found.has(one))) {
      const [place, other] = (byName.get(form(submission.id)) ?? [])
        .map(({ place }) => place)
        .filter((place) => !taken.has(place) && !(keyOf(submission) && keyOf(recordIn(place))));
      if (!place || other) continue;
      found.set(submission, place);
      taken.add(place);
    }
  }
  const folders = new Set(places.map(({ folder }) => folder.toLowerCase()));
  const names = new Set(places.flatMap(namesOf));
  const newPlace = ({ id, lmsId }: Submission): Place => ({
    folder: freeName(names.has(id) && lmsId ? `${id} (${lmsId})` : id, folders),
  });
  return new Map(submissions.map((one) => [found.get(one) ?? newPlace(one), one]));
}

function byId(
  submissions: readonly Submission[],
  places: readonly Place[],
): Map<Submission, Place> {
  const byKey = new Map(places.map((place) => [keyOf(recordIn(place)), place]));
  // When anonymous marking ends, Canvas gives other ids, but the same attachments.
  for (const place of places) {
    const origin = recordIn(place)?.origin;
    if (origin?.name !== `anon_${origin?.id}` || !origin.latest) continue;
    const named = submissions.find(
      (one) => one.origin?.system === origin.system && one.origin.latest === origin.latest,
    );
    if (named && !byKey.has(keyOf(named))) byKey.set(keyOf(named), place);
  }
  const found = new Map<Submission, Place>();
  for (const submission of submissions) {
    const place = keyOf(submission) && byKey.get(keyOf(submission));
    if (place) found.set(submission, place);
    byKey.delete(keyOf(submission));
  }
  return found;
}

function keyOf({ origin }: Pick<Marked, "origin"> = {}): string | undefined {
  return origin?.id && `${origin.system} ${origin.id}`;
}

/** A plain folder may be named by a student's name or by their LMS id. */
function namesOf(place: Place): string[] {
  const marked = recordIn(place);
  return [marked?.result.id ?? place.folder, marked?.origin?.id ?? []].flat();
}

/** A second student of one name is shown by their folder's name, which tells them apart. */
export function nameFor({ id, lmsId }: Submission, { folder }: Place): string {
  return lmsId && folder.endsWith(`(${lmsId})`) && !id.endsWith(`(${lmsId})`)
    ? `${id} (${lmsId})`
    : id;
}
