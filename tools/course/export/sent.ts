// What has reached the LMS? An export may never have been uploaded, so only the gradebook can show.

import { groupBy } from "../../lists";
import type { ExportedRow, PastExport } from "../record/exports";

/** Tells whether a cell holds a mark, at the precision that the LMS shows. */
export type Shows = (cell: string, mark: number) => boolean;

/** One row of the export that has this place among them all. */
interface Entry extends ExportedRow {
  readonly place: number;
}

export interface Past {
  /** The marks that the course may have left in the row. Any other is a person's. */
  readonly marks: readonly number[];
  /** The cells that a person has said to send a mark over. */
  readonly overruled: readonly string[];
  /** The row as it was in the last export that did not hold it back. */
  readonly last?: ExportedRow;
  /** Whether the student is known to have the feedback of that export. */
  readonly hasArrived: boolean;
}

/** The places of some exports, of which at least one seems to have been uploaded. */
type Upload = readonly number[];

function isOurs({ state }: Entry): boolean {
  return state !== "held";
}

/** A mark that has appeared in its cell came from one of the exports that sent it there. */
function uploadsBehind(made: readonly Entry[]): Upload[] {
  const causes = groupBy(made, ({ row, found }) => `${row} ${found}`);
  const places = [...causes.values()].map((all) => all.map(({ place }) => place));
  return [...new Map(places.map((all) => [all.join(), all])).values()];
}

/** Returns the place of the earliest export that can be the last to have reached a row, or -1. */
function reachedSince(uploads: readonly Upload[], entries: readonly Entry[]): number {
  const sent = new Set(entries.filter(isOurs).map(({ place }) => place));
  const reached = uploads.filter((places) => places.every((place) => sent.has(place)));
  return Math.max(-1, ...reached.map(([first]) => first!));
}

/**
 * Each doubt is settled so that nothing is lost. One mark in the gradebook is enough to stop an earlier
 * one being overwritten. But a person may have typed that mark, so feedback needs most of them.
 */
export class Sent {
  private readonly byRow: Map<string, Entry[]>;
  private readonly possibleUploads: Upload[];
  private readonly sureUploads: Upload[];

  /** `exports` are those to this column, oldest first. `cells` are its cells today, by row. */
  constructor(
    private readonly exports: readonly PastExport[],
    cells: ReadonlyMap<string, string>,
    shows: Shows,
  ) {
    const entries = exports.flatMap(({ rows }, place) => rows.map((row) => ({ ...row, place })));
    this.byRow = groupBy(entries, ({ row }) => row);
    const changes = entries.filter(
      ({ state, found, mark }) => state === "sent" && !shows(found, mark),
    );
    const made = changes.filter(({ row, mark }) => shows(cells.get(row) ?? "", mark));
    const unmade = changes.filter(({ row, found }) => cells.get(row) === found);
    const [madeBy, unmadeBy] = [made, unmade].map((all) => groupBy(all, ({ place }) => place));
    const isMostlyMade = ({ place }: Entry): boolean =>
      madeBy!.get(place)!.length > (unmadeBy!.get(place)?.length ?? 0);
    this.possibleUploads = uploadsBehind(made);
    this.sureUploads = uploadsBehind(made.filter(isMostlyMade));
  }

  /** `sendOver` has the ids of the exports after which a person has answered --send. */
  to(row: string, sendOver: readonly string[] = []): Past {
    const entries = this.byRow.get(row) ?? [];
    const lastPlace = (test: (entry: Entry) => unknown): number =>
      entries.findLast(test)?.place ?? -1;
    // Once a mark has been in its cell, no earlier one can come back but by a person's hand.
    const markSince = Math.max(
      reachedSince(this.possibleUploads, entries),
      lastPlace(({ state }) => state === "unchanged"),
    );
    const feedbackSince = Math.max(
      reachedSince(this.sureUploads, entries),
      lastPlace(({ hasArrived }) => hasArrived),
    );
    const possible = entries.filter(({ place }) => place >= markSince);
    const recent = entries.filter((entry) => isOurs(entry) && entry.place >= feedbackSince);
    return {
      marks: possible.filter(isOurs).map(({ mark }) => mark),
      overruled: possible
        .filter(({ place }) => sendOver.includes(this.exports[place]!.id))
        .map(({ found }) => found),
      last: recent.at(-1),
      hasArrived: feedbackSince >= 0 && new Set(recent.map(({ feedback }) => feedback)).size === 1,
    };
  }
}
