// Groups uploads by sender: the LMS account or the plain folder that they came from.

import { groupBy } from "../../lists";
import { systemOf, SYSTEMS } from "../../lms";
import type { Origin } from "../../lms/system";
import type { WhoAnswer } from "../record/answers";
import type { SavedUpload } from "../record/uploads";
import { latestFromLms } from "../work/order";

export interface Sender {
  /** The name in the download or, if two folders have that name, the folder's path. */
  readonly name: string;
  /** Present for an account in an LMS. */
  readonly origin?: Origin;
  readonly hasNamesake?: boolean;
  readonly uploads: readonly SavedUpload[];
}

/**
 * `isShared` tells whether a folder's name fits several students. `answers` are the current ones. An
 * answer covers only certain paths or files, so those uploads form a sender of their own.
 */
export function sendersOf(
  given: readonly SavedUpload[],
  isShared: (name: string) => boolean,
  answers: readonly WhoAnswer[],
): Sender[] {
  const uploads = withSureIds(given).sort(byTimeSaved);
  const isApart = ({ name, path }: SavedUpload): boolean =>
    isShared(name) || answers.some((answer) => isSamePath(answer.path, path));
  const byUpload = groupBy(answers, ({ upload }) => upload);
  const byAnswer = (all: readonly SavedUpload[]): SavedUpload[][] => {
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

export function byTimeSaved(a: SavedUpload, b: SavedUpload): number {
  return a.received.localeCompare(b.received) || a.name.localeCompare(b.name, "en");
}

export function normalizedName(name: string): string {
  return name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/(\.zip|\/)$/, "");
}

/** Tells whether two paths are the same folder, as "mail/jo" and "2025/mail/jo" are. */
function isSamePath(a = "", b = ""): boolean {
  const [shorter, longer] = [a, b]
    .map(normalizedName)
    .sort((one, other) => one.length - other.length);
  return shorter!.includes("/") && `/${longer}`.endsWith(`/${shorter}`);
}

/**
 * Groups plain folders by name. Once a name has proved ambiguous or needed an answer, later folders
 * with that name are grouped by path.
 */
function foldersOf(
  uploads: readonly SavedUpload[],
  isApart: (upload: SavedUpload) => boolean,
): Sender[] {
  return [...groupBy(uploads, ({ name }) => normalizedName(name)).values()].flatMap((all) => {
    const since = all.find((one) => one.hasNamesake || isApart(one))?.received;
    const apart = all.filter(({ received }) => since !== undefined && received >= since);
    const pathOf = (upload: SavedUpload): string => {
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

/**
 * Groups uploads by their LMS id. Anonymous uploads join the named account that has an attachment in
 * common with them.
 */
function byAccount(uploads: readonly SavedUpload[]): SavedUpload[][] {
  const keyOf = ({ origin }: SavedUpload): string => `${origin!.system} ${origin!.id}`;
  const filesOf = ({ origin, attachments }: SavedUpload): string[] =>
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

function accountOf(all: readonly SavedUpload[]): Sender {
  // A name and an id change when blind marking ends.
  const { name, id } = (all.findLast((one) => !isAnonymous(one)) ?? all.at(-1)!).origin!;
  const prefix = all.every(({ origin }) => origin!.prefix) ? all[0]!.origin!.prefix : undefined;
  return { name, origin: { ...latestFromLms(all)!.origin, name, id, prefix }, uploads: all };
}

function isAnonymous({ origin }: SavedUpload): boolean {
  return systemOf(origin)?.isAnonymous?.(origin!) ?? false;
}

/** Corrects Blackboard usernames that one download left ambiguous, using the file names of all the downloads. */
function withSureIds(uploads: readonly SavedUpload[]): SavedUpload[] {
  const sure = new Map<string, string>();
  for (const { name, idsOf } of SYSTEMS) {
    const origins = uploads.flatMap(({ origin }) => (origin?.system === name ? origin : []));
    const ids = idsOf?.(origins.flatMap(({ prefix }) => prefix ?? []));
    for (const [prefix, id] of ids ?? []) sure.set(prefix, id);
  }
  return uploads.map((upload) => {
    const id = sure.get(upload.origin?.prefix ?? "");
    return id ? { ...upload, name: id, origin: { ...upload.origin!, name: id, id } } : upload;
  });
}
