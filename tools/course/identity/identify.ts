// Groups a course's uploads into students. Nothing else decides who is who.

import { groupBy } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Origin } from "../../lms/system";
import type { WhoAnswer } from "../record/answers";
import { inForce } from "../record/history";
import type { SavedUpload } from "../record/uploads";
import type { Directory } from "./directory";
import { type Match, Matcher } from "./matcher";
import { byTimeSaved, type Sender, sendersOf } from "./senders";
import { shownName } from "./studentIndex";

export interface Identity extends Match {
  /** The name in the download, with the LMS's id added if two students share it. */
  readonly name: string;
  /** The roster's name for them, if it has one. */
  readonly realName?: string;
  readonly origin?: Origin;
  readonly rows: readonly Row[];
  /** Whether they are identified only by a person's answer, with no id from an LMS. */
  readonly isAnswered: boolean;
  /** The id or name that a person typed when confirming that this work is a separate student's. */
  readonly ownWord?: string;
  /** The id of the upload that identifies this student most reliably. Decisions are attached to it. */
  readonly anchor: string;
  readonly senders: readonly Sender[];
  readonly uploads: readonly SavedUpload[];
}

export function identify(
  uploads: readonly SavedUpload[],
  roster?: Directory,
  answers: readonly WhoAnswer[] = [],
): Identity[] {
  const rowsOfFolder = roster?.finderFor(uploads.filter(({ origin }) => !origin?.id)) ?? (() => []);
  const current = inForce(answers);
  const senders = sendersOf(uploads, (name) => rowsOfFolder(name).length > 1, current);
  const owners = new Matcher(senders, roster, rowsOfFolder, current);
  const students = [...groupBy(senders, (sender) => owners.of(sender))].map(([owner, own]) => {
    const exact = own.filter((sender) => !owners.isAnswered(sender));
    const [first] = [...exact, ...own];
    // If a student has accounts in two LMSs, use the later one.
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
      anchor: first!.uploads[0]!.id,
      senders: own,
      uploads: own.flatMap((sender) => sender.uploads).sort(byTimeSaved),
    };
  });
  return withLabels(students, roster).sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/** Adds an id to each name that two students share. */
function withLabels(students: Identity[], roster: Directory | undefined): Identity[] {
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
