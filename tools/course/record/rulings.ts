// Rulings: one mark or comment for everyone who fails a check. Each change of one is a new file.

import { join } from "node:path";
import * as v from "valibot";
import { groupBy } from "../../lists";
import { readRecord, recordName, recordsIn, saveRecord } from "./files";
import { inForce, inSequence, LINKS, SIGNATURE } from "./history";

const RULING = v.pipe(
  v.object({
    ...LINKS,
    ...SIGNATURE,
    /** The check's id, such as "turn.legal", and its words. */
    check: v.string(),
    says: v.string(),
    /** The mark for the check's item, and that item's maximum at the time. */
    mark: v.nullable(v.number()),
    max: v.number(),
    comment: v.string(),
    /** The students whom the ruling leaves out. Each is identified by an upload's id, because names can change. */
    leftOut: v.array(v.object({ name: v.string(), upload: v.string() })),
    isWithdrawn: v.optional(v.boolean()),
  }),
  v.check(({ mark, max }) => (mark ?? 0) >= 0 && (mark ?? 0) <= max),
);

export type Ruling = v.InferOutput<typeof RULING>;

/** The current rulings, by their check's key. If a check has more than one, they clash. */
export type RulingsInForce = ReadonlyMap<string, readonly Ruling[]>;

/** A stable key for a check. An instructor's test uses its title, since its number changes when tests are added. */
export function checkKey(id: string, says: string): string {
  return itemOf(id) === "tests" ? `tests.${says}` : id;
}

export function keyOf({ check, says }: Ruling): string {
  return checkKey(check, says);
}

export function itemOf(check: string): string {
  return check.split(".")[0]!;
}

/** Reads every ruling and change, oldest first, or throws an error that names the damaged file. */
export function readRulings(course: string): Ruling[] {
  return inSequence(recordsIn(join(course, "rulings")).map((path) => readRecord(path, RULING)));
}

export function saveRuling(course: string, ruling: Ruling): void {
  saveRecord(join(course, "rulings"), recordName(ruling.when, ruling.id), ruling);
}

export function rulingsInForce(all: readonly Ruling[]): RulingsInForce {
  const byCheck = [...groupBy(all, keyOf)].map(
    ([key, history]) => [key, inForce(history)] as const,
  );
  return new Map(byCheck.filter(([, versions]) => versions.some((one) => !one.isWithdrawn)));
}

interface HasUploads {
  readonly uploads: readonly { id: string }[];
}

export function leavesOut({ leftOut }: Ruling, { uploads }: HasUploads): boolean {
  return leftOut.some(({ upload }) => uploads.some(({ id }) => id === upload));
}

/** Picks the rulings that cover a student, should they fail the check. */
export function rulingsFor(student: HasUploads, rulings: RulingsInForce): RulingsInForce {
  const covers = (ruling: Ruling): boolean => !ruling.isWithdrawn && !leavesOut(ruling, student);
  return new Map([...rulings].filter(([, versions]) => versions.some(covers)));
}
