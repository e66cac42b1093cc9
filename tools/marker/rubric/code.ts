// Finds places in a student's source.

import { SourceMap } from "node:module";
import { plainName } from "../run/child/loader";
import type { Frame, Role } from "../run/child/protocol";
import type { Outline, Scope } from "../run/compiler/outline";
import type { Compiled } from "../run/compiler/protocol";

export interface Place {
  readonly file?: string;
  readonly line?: number;
}

/** A call's place in the source, with the function and loop that contain it. */
export interface CallSite {
  readonly place: Required<Place>;
  /** The function that it is in, if any. */
  readonly holder?: Scope;
  /** Whether it is inside a loop in that function. */
  readonly inLoop: boolean;
}

export class Code {
  readonly outlines: Readonly<Record<string, Outline>>;
  private readonly maps = new Map<string, SourceMap>();
  private readonly sites = new Map<string, CallSite>();

  constructor(
    private readonly compiled: Compiled,
    private readonly roles: Partial<Record<Role, string>>,
  ) {
    this.outlines = compiled.outlines;
  }

  /** Returns the same object whenever it is asked about the same place. */
  siteOf(frame: Frame): CallSite {
    const key = `${frame.file}:${frame.line}:${frame.column}`;
    if (!this.sites.has(key)) this.sites.set(key, this.locate(frame));
    return this.sites.get(key)!;
  }

  placeOf(frame: Frame | undefined): Place {
    return frame ? this.siteOf(frame).place : {};
  }

  /** Returns the first line of the function that a place is in, or the place itself if it is in none. */
  functionAt(frame: Frame | undefined): Place {
    const holder = frame && this.siteOf(frame).holder;
    return holder ? { file: frame.file, line: holder.line } : this.placeOf(frame);
  }

  /** Returns the line that initialises the field which a getter returns, or else the getter's line. */
  placeOfDefault(role: Role, accessor: string): Place {
    const file = this.roles[role];
    const found = this.outlines[file ?? ""]?.defaults.find(
      (one) => plainName(one.accessor) === plainName(accessor),
    );
    return found ? { file, line: found.line } : this.placeOfMethod(role, accessor);
  }

  /** Returns where one of a class's methods is written, under any spelling. */
  placeOfMethod(role: Role, method: string): Place {
    const file = this.roles[role];
    const scope = this.outlines[file ?? ""]?.scopes.find(
      ({ name }) => plainName(name ?? "") === plainName(method),
    );
    return scope ? { file, line: scope.line } : {};
  }

  private locate({ file, line, column }: Frame): CallSite {
    const [map, outline] = [this.compiled.sourceMaps[file], this.outlines[file]];
    if (!map || !outline) return { place: { file, line }, inLoop: false };
    if (!this.maps.has(file)) this.maps.set(file, new SourceMap(JSON.parse(map)));
    const { originalLine = 0, originalColumn = 0 } = {
      ...this.maps.get(file)!.findEntry(line - 1, column - 1),
    };
    const position = outline.lineStarts[originalLine]! + originalColumn;
    const around = outline.scopes.filter(({ start, end }) => start <= position && position < end);
    return {
      place: { file, line: originalLine + 1 },
      holder: around.findLast(({ kind }) => kind === "function"),
      inLoop: around.at(-1)?.kind === "loop",
    };
  }
}
