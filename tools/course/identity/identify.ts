// Who is this? The one place that shares out a course's uploads among its students.

import { groupBy } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Origin } from "../../lms/system";
import type { WhoAnswer } from "../record/answers";
import { inForce } from "../record/history";
import type { Directory } from "./directory";
import { shownName } from "./lookUp";
import { type Owner, Owners } from "./owners";
import { bySaving, type Sender, sendersOf, type Sent } from "./senders";

export interface Identity<Upload extends Sent = Sent> extends Owner {
  /** As the downloads give it, with the LMS's id if another student has the same. */
  readonly name: string;
  /** The roster's name for them, if it has one. */
  readonly realName?: string;
  readonly origin?: Origin;
  readonly rows: readonly Row[];
  /** Whether a person's answer is all that says who they are. */
  readonly isAnswered: boolean;
  /** What a person called them, in saying that their work is their own. */
  readonly ownWord?: string;
  readonly senders: readonly Sender<Upload>[];
  /** In the order in which they were saved. */
  readonly uploads: readonly Upload[];
}

export function identify<Upload extends Sent>(
  uploads: readonly Upload[],
  roster?: Directory,
  answers: readonly WhoAnswer[] = [],
): Identity<Upload>[] {
  const rowsOfFolder = roster?.finderFor(uploads.filter(({ origin }) => !origin?.id)) ?? (() => []);
  const current = inForce(answers);
  const senders = sendersOf(uploads, (name) => rowsOfFolder(name).length > 1, current);
  const owners = new Owners(senders, roster, rowsOfFolder, current);
  const students = [...groupBy(senders, (sender) => owners.of(sender))].map(([owner, own]) => {
    const exact = own.filter((sender) => !owners.isAnswered(sender));
    const [first] = [...exact, ...own];
    // A student who has moved to another LMS goes by the later account.
    const accounts = (exact.some(({ origin }) => origin) ? exact : own).filter((one) => one.origin);
    const main = accounts.at(-1) ?? first!;
    const { name, origin } = main;
    return {
      ...owner,
      name: exact.length === 0 && !origin ? (owner.key ?? name) : name,
      origin,
      rows: owner.rows ?? [],
      isAnswered: !exact.some((one) => one.origin) && exact.length < own.length,
      ownWord: owners.ownWord(main),
      senders: own,
      uploads: own.flatMap((sender) => sender.uploads).sort(bySaving),
    };
  });
  return withLabels(students, roster).sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/** Tells apart the students who have one name. */
function withLabels<One extends Identity>(students: One[], roster: Directory | undefined): One[] {
  const sharing = groupBy(students, ({ name, isAside }) => [name, isAside].join());
  const labelled = students.map((one) => ({
    ...one,
    name:
      sharing.get([one.name, one.isAside].join())!.length > 1 && one.origin
        ? `${one.name} (${one.origin.id})`
        : one.name,
    realName: (one.rows.length === 1 && one.rows[0]!.name) || undefined,
  }));
  const sharingReal = groupBy(
    labelled.filter(({ isAside }) => !isAside),
    shownName,
  );
  return labelled.map((one) => {
    if (!one.realName) return one;
    if (sharingReal.get(one.realName)!.length === 1 && roster!.rowsNamed(one.realName).length < 2)
      return one;
    const label = roster!.keyFor(one.rows[0]!) ?? one.origin?.id ?? one.name;
    return { ...one, realName: `${one.realName} (${label})` };
  });
}
