// What an upload says about who sent it.

import type { UploadFacts } from "../../grader/collect/standing";
import { groupBy } from "../../lists";
import { SYSTEMS, systemOf } from "../../lms";
import type { Origin } from "../../lms/system";
import type { Directory } from "./directory";

export interface Sender extends UploadFacts {
  /** The name in the download, or the plain folder's. */
  readonly name: string;
  /** The folder of students that a plain folder was in, if there were several. */
  readonly section?: string;
  /** Whether the same download had another plain folder of this name, which was someone else's. */
  readonly hasNamesake?: boolean;
  /** When it was saved in the course, in UTC. It is empty for an upload from a format 1 folder. */
  readonly received: string;
  /** The ranks of its files. */
  readonly attachments: readonly number[];
}

export function folded(name: string): string {
  return name.normalize().trim().toLowerCase();
}

/** Gives a plain folder's own name: "late/Jo" is Jo's. */
export function ownName({ name }: Pick<Sender, "name">): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function fullName({ name, section }: Pick<Sender, "name" | "section">): string {
  return section && !name.includes("/") ? `${name} (${section})` : name;
}

export function labelOf(sender: Sender): string | undefined {
  return sender.section ?? / \((.*)\)$/.exec(sender.name)?.[1];
}

/** Gives the same for all the names that could be one name: "Jo", "jo", "late/Jo" and "Jo (lab2)". */
export function baseName({ name }: Pick<Sender, "name">): string {
  return folded(ownName({ name: name.replace(/ \(.*\)$/, "") }));
}

export function isAnonymous(origin: Origin): boolean {
  return systemOf(origin)?.isAnonymous?.(origin) ?? false;
}

/** Corrects the ids that one download alone could not show, going by the whole course. */
export function withSureIds<Upload extends Sender>(
  uploads: readonly Upload[],
  roster: Directory | undefined,
): Upload[] {
  const sure = new Map<string, string>();
  for (const { name, idsOf } of SYSTEMS) {
    const origins = uploads.flatMap(({ origin }) => (origin?.system === name ? origin : []));
    const known = new Set(origins.filter(({ prefix }) => !prefix).map(({ id }) => id));
    const prefixes = origins.flatMap(({ prefix }) => prefix ?? []);
    const ids = idsOf?.(prefixes, (id) => known.has(id) || !!roster?.hasId(id));
    for (const [prefix, id] of ids ?? []) sure.set(prefix, id);
  }
  return uploads.map((upload) => {
    const id = sure.get(upload.origin?.prefix ?? "");
    if (!id || id === upload.origin!.id) return upload;
    return { ...upload, name: id, origin: { ...upload.origin, name: id, id } };
  });
}

/** Groups uploads by their LMS's id. An anonymous id joins the one named id that shares a file with it. */
export function accountsOf<Upload extends Sender>(uploads: readonly Upload[]): Upload[][] {
  const keyOf = ({ origin }: Sender): string => `${origin!.system} ${origin!.id}`;
  const filesOf = ({ origin, attachments }: Sender): string[] =>
    attachments.map((attachment) => `${origin!.system} ${attachment}`);
  const named = uploads
    .filter(({ origin }) => !isAnonymous(origin!))
    .flatMap((upload) => filesOf(upload).map((file) => ({ file, key: keyOf(upload) })));
  const owners = groupBy(named, ({ file }) => file);
  const revealed = new Map<string, string>();
  for (const upload of uploads.filter(({ origin }) => isAnonymous(origin!))) {
    const sharers = filesOf(upload).flatMap((file) => owners.get(file) ?? []);
    const [key, other] = new Set(sharers.map(({ key }) => key));
    if (key && !other) revealed.set(keyOf(upload), key);
  }
  return [...groupBy(uploads, (upload) => revealed.get(keyOf(upload)) ?? keyOf(upload)).values()];
}
