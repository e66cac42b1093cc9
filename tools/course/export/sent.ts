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
  /** The feedback that was last sent, and whether the student is known to have it. */
  readonly feedback?: string;
  readonly hasArrived: boolean;
}

function isOurs({ state }: Entry): boolean {
  return state !== "held";
}

export class Sent {
  private readonly byRow: Map<string, Entry[]>;
  /** Each lists the places of some exports, of which at least one was uploaded. */
  private readonly uploads: number[][];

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
    // A person may type the very mark of an export that was never uploaded, but not most of its marks.
    const [madeBy, unmadeBy] = [made, unmade].map((all) => groupBy(all, ({ place }) => place));
    const wasUploaded = ({ place }: Entry): boolean =>
      madeBy!.get(place)!.length > (unmadeBy!.get(place)?.length ?? 0);
    const causes = groupBy(made.filter(wasUploaded), ({ row, found }) => `${row} ${found}`);
    const places = [...causes.values()].map((all) => all.map(({ place }) => place));
    this.uploads = [...new Map(places.map((all) => [all.join(), all])).values()];
  }

  /** `sendOver` has the ids of the exports after which a person has answered --send. */
  to(row: string, sendOver: readonly string[]): Past {
    const entries = this.byRow.get(row) ?? [];
    const sent = new Set(entries.filter(isOurs).map(({ place }) => place));
    const reached = this.uploads.filter((places) => places.every((place) => sent.has(place)));
    const since = Math.max(0, ...reached.map(([first]) => first!));
    const recent = entries.filter(({ place }) => place >= since);
    // Once a mark has been seen in its cell, no earlier one can come back but by a person's hand.
    const lastSeen = recent.findLastIndex(({ state }) => state === "unchanged");
    const possible = recent.slice(Math.max(0, lastSeen));
    const feedback = recent.filter(isOurs).map(({ feedback }) => feedback);
    return {
      marks: possible.filter(isOurs).map(({ mark }) => mark),
      overruled: possible
        .filter(({ place }) => sendOver.includes(this.exports[place]!.id))
        .map(({ found }) => found),
      feedback: feedback.at(-1),
      hasArrived: reached.length > 0 && new Set(feedback).size === 1,
    };
  }
}
