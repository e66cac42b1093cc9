// Groups a course's uploads by the key that they came under: an LMS's id, or a plain folder's name.

import { groupBy } from "../../lists";
import { systemOf, SYSTEMS } from "../../lms";
import type { Origin } from "../../lms/system";
import type { WhoAnswer } from "../record/answers";
import { latestFromLms, type UploadFacts } from "../work/order";

/** What an upload says about who sent it. */
export interface Sent extends UploadFacts {
  /** The name in the download, or the plain folder's. */
  readonly name: string;
  /** What a plain folder's name shared with those beside it. */
  readonly prefix?: string;
  /** Whether the same command had other work in another plain folder of this name. */
  readonly hasNamesake?: boolean;
  /** When it was saved in the course, in UTC, or "" if that is not known. */
  readonly received: string;
  /** The ranks of its files. */
  readonly attachments: readonly number[];
}

export interface Sender<Upload extends Sent = Sent> {
  /** As the downloads give it. A folder that has a namesake goes by its path. */
  readonly name: string;
  /** Present for an account in an LMS. */
  readonly origin?: Origin;
  readonly hasNamesake?: boolean;
  /** In the order in which they were saved. */
  readonly uploads: readonly Upload[];
}

/**
 * `isShared` tells whether a folder's name fits several students. `answers` are those in force: work that
 * one was about is kept apart from other work under the same name.
 */
export function sendersOf<Upload extends Sent>(
  given: readonly Upload[],
  isShared: (name: string) => boolean,
  answers: readonly WhoAnswer[],
): Sender<Upload>[] {
  const uploads = withSureIds(given).sort(bySaving);
  const isApart = ({ name, path }: Sent): boolean =>
    isShared(name) || answers.some((answer) => isSamePath(answer.path, path));
  const byUpload = groupBy(answers, ({ upload }) => upload);
  const byAnswer = (all: readonly Upload[]): Upload[][] => {
    const own = all.flatMap(({ id }) => byUpload.get(id) ?? []);
    const groups = groupBy(all, (one) => own.find(({ only }) => only?.includes(one.fingerprint)));
    return [...groups.values()];
  };
  const accounts = byAccount(uploads.filter(({ origin }) => origin?.id));
  const folders = foldersOf(
    uploads.filter(({ origin }) => !origin?.id),
    isApart,
  );
  return [
    ...accounts.flatMap(byAnswer).map(accountOf),
    ...folders.flatMap((one) => byAnswer(one.uploads).map((uploads) => ({ ...one, uploads }))),
  ];
}

export function bySaving(a: Sent, b: Sent): number {
  return a.received.localeCompare(b.received) || a.name.localeCompare(b.name, "en");
}

export function folded(name: string): string {
  return name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/(\.zip|\/)$/, "");
}

/** Tells whether two paths are one folder's, though one may start further up. */
export function isSamePath(a = "", b = ""): boolean {
  const [shorter, longer] = [a, b].map(folded).sort((one, other) => one.length - other.length);
  return shorter!.includes("/") && `/${longer}`.endsWith(`/${shorter}`);
}

/** Once a name has stood for two pieces of work, or needed an answer, each later folder of that name is known by its path. */
function foldersOf<Upload extends Sent>(
  uploads: readonly Upload[],
  isApart: (upload: Sent) => boolean,
): Sender<Upload>[] {
  return [...groupBy(uploads, ({ name }) => folded(name)).values()].flatMap((all) => {
    const since = all.find((one) => one.hasNamesake || isApart(one))?.received;
    const apart = all.filter(({ received }) => since !== undefined && received >= since);
    const pathOf = (upload: Upload): string => {
      const first = apart.find(({ path }) => isSamePath(path, upload.path)) ?? upload;
      return apart.includes(upload) ? (first.path ?? first.name) : "";
    };
    const byPath = groupBy(all, pathOf);
    return [...byPath].map(([path, own]) => ({
      name: (byPath.size > 1 && path) || own[0]!.name,
      hasNamesake: path !== "",
      uploads: own,
    }));
  });
}

/** Groups uploads by their LMS's id. An anonymous id joins the one named id that shares a file with it. */
function byAccount<Upload extends Sent>(uploads: readonly Upload[]): Upload[][] {
  const keyOf = ({ origin }: Sent): string => `${origin!.system} ${origin!.id}`;
  const filesOf = ({ origin, attachments }: Sent): string[] =>
    attachments.map((attachment) => `${origin!.system} ${attachment}`);
  const named = uploads
    .filter((upload) => !isAnonymous(upload))
    .flatMap((upload) => filesOf(upload).map((file) => ({ file, key: keyOf(upload) })));
  const owners = groupBy(named, ({ file }) => file);
  const revealed = new Map<string, string>();
  for (const upload of uploads.filter(isAnonymous)) {
    const sharers = filesOf(upload).flatMap((file) => owners.get(file) ?? []);
    const [key, other] = new Set(sharers.map(({ key }) => key));
    if (key && !other) revealed.set(keyOf(upload), key);
  }
  const accounts = groupBy(uploads, (upload) => revealed.get(keyOf(upload)) ?? keyOf(upload));
  return [...accounts.values()];
}

function accountOf<Upload extends Sent>(all: readonly Upload[]): Sender<Upload> {
  // A name and an id change when blind marking ends.
  const { name, id } = (all.findLast((one) => !isAnonymous(one)) ?? all.at(-1)!).origin!;
  const prefix = all.every(({ origin }) => origin!.prefix) ? all[0]!.origin!.prefix : undefined;
  return { name, origin: { ...latestFromLms(all)!.origin, name, id, prefix }, uploads: all };
}

function isAnonymous({ origin }: Sent): boolean {
  return systemOf(origin)?.isAnonymous?.(origin!) ?? false;
}

/** Corrects the ids that one download alone could not show, going by the whole course. */
function withSureIds<Upload extends Sent>(uploads: readonly Upload[]): Upload[] {
  const sure = new Map<string, string>();
  for (const { name, idsOf } of SYSTEMS) {
    const origins = uploads.flatMap(({ origin }) => (origin?.system === name ? origin : []));
    const ids = idsOf?.(origins.flatMap(({ prefix }) => prefix ?? []));
    for (const [prefix, id] of ids ?? []) sure.set(prefix, id);
  }
  return uploads.map((upload) => {
    const id = sure.get(upload.origin?.prefix ?? "");
    return id ? { ...upload, name: id, origin: { ...upload.origin, name: id, id } } : upload;
  });
}
