// Who is this? The one place that shares out a course's uploads among its students: by the LMS's
// id, else by the roster, else by name. It goes by all the uploads at once, so their order of
// arrival makes no difference.

import { inOrder, latestFromLms } from "../../grader/collect/standing";
import { groupBy } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Origin } from "../../lms/system";
import type { Directory } from "./directory";
import { namesakesIn, splitNamesakes } from "./namesakes";
import { accountsOf, baseName, folded, fullName, isAnonymous, labelOf } from "./senders";
import { ownName, type Sender, withSureIds } from "./senders";

export interface Identity<Upload extends Sender = Sender> {
  /** As the downloads give it, with a label if another student has the same. */
  readonly name: string;
  /** The roster's name for them, if it has one. */
  readonly realName?: string;
  readonly origin?: Origin;
  /** Their row in the roster, or a team's rows. */
  readonly rows: readonly Row[];
  /** Why a person should check whose work this is. */
  readonly doubt?: string;
  /** In the order in which they were saved. */
  readonly uploads: readonly Upload[];
}

/** A student whose uploads are still being gathered. */
interface Group<Upload> {
  readonly uploads: Upload[];
  readonly rows: readonly Row[];
  readonly doubt?: string;
}

const NOT_ON_ROSTER = "this work fits nobody on the roster";
const AMBIGUOUS =
  "this work fits more than one student; to say whose it is, mark it again in a folder that has their id, or their name with its label";

export function identify<Upload extends Sender>(
  given: readonly Upload[],
  roster?: Directory,
): Identity<Upload>[] {
  const uploads = withSureIds(given, roster).sort(bySaving);
  const accounts = accountsOf(uploads.filter(({ origin }) => origin?.id));
  const folders = uploads.filter(({ origin }) => !origin?.id);
  const { groups, unplaced } = roster
    ? byRoster(accounts, folders, roster)
    : { groups: accounts.map((all) => ({ uploads: all, rows: [] })), unplaced: folders };
  // A format 1 folder has already told its students apart.
  const apart = namesakesIn(uploads.filter(({ received }) => received === ""));
  const isApart = (upload: Upload): boolean => !!upload.hasNamesake || apart.has(upload);
  return withNames([...groups, ...byName(unplaced, groups, isApart, roster)]);
}

function bySaving(a: Sender, b: Sender): number {
  return a.received.localeCompare(b.received) || fullName(a).localeCompare(fullName(b), "en");
}

/** Joins all that fits one row. Two ids in one LMS are two students, so neither gets a row that both fit. */
function byRoster<Upload extends Sender>(
  accounts: Upload[][],
  folders: Upload[],
  roster: Directory,
): { groups: Group<Upload>[]; unplaced: Upload[] } {
  const byRow = new Map<Row, Group<Upload>>();
  const join = (row: Row, uploads: Upload[]): void => {
    if (!byRow.has(row)) byRow.set(row, { uploads: [], rows: [row] });
    byRow.get(row)!.uploads.push(...uploads);
  };
  const numbers = new Map(roster.table.rows.map((row, i) => [row, i]));
  const claims = accounts.map((uploads) => {
    const origin = originOf(uploads)!;
    const found = roster.rowsForAccount(origin);
    const rows = typeof found === "string" ? [] : found;
    return { uploads, found, rows, key: `${origin.system} ${numbers.get(rows[0]!)}` };
  });
  const rivals = groupBy(claims, ({ key }) => key);
  const others: Group<Upload>[] = [];
  for (const { uploads, found, rows, key } of claims) {
    const isShared = rivals.get(key)!.length > 1;
    if (typeof found === "string" || isShared) {
      const why = typeof found === "string" ? found : "another student fits the same row";
      others.push({ uploads, rows: [], doubt: `this work has no row in the roster: ${why}` });
    } else if (rows.length > 1) others.push({ uploads, rows });
    else join(rows[0]!, uploads);
  }
  const unplaced: Upload[] = [];
  for (const upload of folders) {
    const [row, other] = roster.rowsForFolder(ownName(upload));
    if (row && !other) join(row, [upload]);
    else unplaced.push(upload);
  }
  return { groups: [...byRow.values(), ...others], unplaced };
}

/** Gives each plain folder to the one student who answers to its name. Returns the new students. */
function byName<Upload extends Sender>(
  uploads: Upload[],
  known: readonly Group<Upload>[],
  isApart: (upload: Upload) => boolean,
  roster: Directory | undefined,
): Group<Upload>[] {
  const index = new Map<string, Set<Group<Upload>>>();
  const answerTo = (group: Group<Upload>, names: string[]): void => {
    for (const name of names.map(folded)) index.set(name, new Set(index.get(name)).add(group));
  };
  for (const group of known) answerTo(group, group.uploads.flatMap(namesOf));
  const rowsOf = (upload: Upload): Row[] => roster?.rowsForFolder(ownName(upload)) ?? [];
  const added: Group<Upload>[] = [];
  const add = (all: Upload[], isAmbiguous = rowsOf(all[0]!).length > 1): Group<Upload> => {
    const doubt = isAmbiguous ? AMBIGUOUS : roster && NOT_ON_ROSTER;
    added.push({ uploads: all, rows: [], doubt });
    return added.at(-1)!;
  };

  const { namesakes, others } = splitNamesakes(uploads, isApart);
  for (const all of namesakes) {
    const first = all[0]!;
    const [owner, other] = (labelOf(first) && index.get(folded(fullName(first)))) || [];
    if (owner && !other) owner.uploads.push(...all);
    else answerTo(add(all), [fullName(first), baseName(first)]);
  }
  const answering = (upload: Upload): Group<Upload>[] => [
    ...(index.get(folded(fullName(upload))) ?? index.get(folded(ownName(upload))) ?? []),
  ];
  const ambiguous: Upload[] = [];
  for (const upload of others) {
    const [owner, other] = answering(upload);
    if (other || rowsOf(upload).length > 1) ambiguous.push(upload);
    else if (owner) owner.uploads.push(upload);
    else answerTo(add([upload]), [fullName(upload), ownName(upload)]);
  }
  // Work that fits two students is one's if they have also handed in the very same files.
  const unowned: Upload[] = [];
  for (const upload of ambiguous) {
    const rows = rowsOf(upload);
    const onRoster = known.filter((group) => group.rows.some((row) => rows.includes(row)));
    const [owner, other] = [...new Set([...answering(upload), ...onRoster])].filter((group) =>
      group.uploads.some(({ fingerprint }) => fingerprint === upload.fingerprint),
    );
    if (owner && !other) owner.uploads.push(upload);
    else unowned.push(upload);
  }
  for (const all of groupBy(unowned, (one) => folded(fullName(one))).values()) add(all, true);
  return added;
}

/** Lists the names by which a plain folder may be this sender's. */
export function namesOf({ name, origin }: Pick<Sender, "name" | "origin">): string[] {
  return origin?.id ? [name, origin.name, origin.id, `${origin.name} (${origin.id})`] : [name];
}

/** A name and an id change when blind marking ends, so they come from the last upload that changed them. */
function uploadWithName<Upload extends Sender>(uploads: readonly Upload[]): Upload {
  const system = latestFromLms(uploads)?.origin.system;
  const fromLms = uploads.filter(({ origin }) => origin && origin.system === system);
  const last = fromLms.findLast(({ origin }) => !isAnonymous(origin!)) ?? fromLms.at(-1);
  return fromLms.find(({ origin }) => origin!.name === last!.origin!.name) ?? uploads[0]!;
}

function originOf(uploads: readonly Sender[]): Origin | undefined {
  const { origin } = uploadWithName(uploads);
  if (!origin) return undefined;
  // An upload from a format 1 folder does not name the folder that its feedback goes back in.
  const folder = inOrder(uploads).findLast((one) => one.origin?.folder)?.origin!.folder;
  return { ...latestFromLms(uploads)!.origin, name: origin.name, id: origin.id, folder };
}

function withNames<Upload extends Sender>(groups: Group<Upload>[]): Identity<Upload>[] {
  const namedUploads = groups.map(({ uploads }) => uploadWithName(uploads.sort(bySaving)));
  const sharing = groupBy(namedUploads, ({ name }) => name);
  const identities = groups.map((group, i) => {
    const named = namedUploads[i]!;
    const label = sharing.get(named.name)!.length > 1 && (named.origin?.id ?? named.section);
    const name = label ? `${named.name} (${label})` : named.name;
    const realName = (group.rows.length === 1 && group.rows[0]!.name) || undefined;
    return { ...group, name, realName, origin: originOf(group.uploads) };
  });
  const sharingReal = groupBy(identities, ({ name, realName }) => realName ?? name);
  return identities
    .map((one) =>
      one.realName && sharingReal.get(one.realName)!.length > 1
        ? { ...one, realName: `${one.realName} (${one.origin?.id ?? one.name})` }
        : one,
    )
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}
