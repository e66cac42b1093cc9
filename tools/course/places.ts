// Decides which of a course's students each submission is from.

import type { Submission } from "../grader/collect/submission";
import { groupBy } from "../lists";
import { freeName } from "../saving";
import type { Marked } from "./records";
import type { Upload } from "./uploads";

/** A student's place in the course. `marked` is an error if their result.json cannot be read. */
export interface Place {
  readonly folder: string;
  marked?: Marked | Error;
}

export function recordIn({ marked }: Place): Marked | undefined {
  return marked instanceof Error ? undefined : marked;
}

/** The ways of comparing names, the surest first. Ann and ann, once they are two students, stay so. */
const FORMS: ((name: string, upload?: string) => string)[] = [
  // A name gains its section only when it is marked beside a namesake's.
  (name, upload) => `${name.replace(/ \(.*\)$/, "")} ${upload}`,
  (name) => name,
  (name) => name.normalize().toLowerCase(),
];

/** A student is known by the LMS's id, else by name. A new one gets a folder that nobody has. */
export function placesFor(
  uploads: readonly Upload[],
  places: readonly Place[],
): Map<Place, Upload> {
  const found = byId(uploads, places);
  const taken = new Set(found.values());
  for (const form of FORMS) {
    const named = places.flatMap((place) =>
      namesOf(place).map((name) => ({ place, key: form(name, recordIn(place)?.uploads.at(-1)) })),
    );
    const byName = groupBy(named, ({ key }) => key);
    for (const upload of uploads.filter((one) => !found.has(one))) {
      const [place, other] = new Set(
        [upload.id, upload.lmsId ?? []]
          .flat()
          .flatMap((name) => byName.get(form(name, upload.fingerprint)) ?? [])
          .map(({ place }) => place)
          .filter((place) => !taken.has(place) && !(keyOf(upload) && keyOf(recordIn(place)))),
      );
      if (!place || other) continue;
      found.set(upload, place);
      taken.add(place);
    }
  }
  const folders = new Set(places.map(({ folder }) => folder.toLowerCase()));
  const names = new Set(places.flatMap(namesOf));
  const newPlace = ({ id, lmsId }: Submission): Place => ({
    folder: freeName(names.has(id) && lmsId ? `${id} (${lmsId})` : id, folders),
  });
  return new Map(uploads.map((one) => [found.get(one) ?? newPlace(one), one]));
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
