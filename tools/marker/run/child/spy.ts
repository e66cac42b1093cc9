// Wraps a game's Die, Player and SLBoard, so that the game's own calls to them can be seen.

import {
  classIn,
  type Constructor,
  type Instance,
  type Method,
  methodOf,
  ownMethods,
  plainName,
  prototypeChain,
} from "./loader";
import type { Call, Frame } from "./protocol";
import { overlay, type Run } from "./run";

export type Kind = Call["on"];

export interface Listener {
  /** Must call `real` to carry out the call. The method's name is in lower case. */
  onCall(kind: Kind, method: string, object: Instance, real: () => unknown): unknown;
  /** Must call `write` to set the field. */
  onFieldWrite(player: Instance, field: string, at: Frame, write: () => void): void;
}

export class Spy {
  private readonly classes = new Map<Kind, Constructor>();
  private readonly wrapped = new WeakSet<object>();
  private readonly creations = new WeakMap<object, { order: number; stack: Error }>();
  private created = 0;
  /** Above 0 inside an assigned method or a constructor, whose own calls are not the game's. */
  private depth = 0;
  /**
   * True while any method of a player is running, even an inherited one. Such a method may set the
   * player's fields.
   */
  private isInPlayer = false;

  constructor(
    private readonly run: Run,
    private readonly listener: Listener,
  ) {}

  /** Tells a die from a player by the object itself, because the two classes may inherit the same method. */
  kindOf(value: unknown): Kind | undefined {
    return (["Player", "Die", "SLBoard"] as const).find((kind) => {
      const type = this.classes.get(kind);
      return type && value instanceof type;
    });
  }

  /** Returns where the game made the newest of some objects. */
  newestOf(objects: Instance[]): Frame | undefined {
    const creations = objects.flatMap((object) => this.creations.get(object) ?? []);
    const [newest] = creations.sort((a, b) => b.order - a.order);
    return newest && this.run.frames(newest.stack)[0];
  }

  /** Returns a module's exports with its class replaced by one whose objects are watched. */
  watchClass(exports: unknown, kind: Kind): unknown {
    const type = classIn(exports, kind);
    if (!type?.prototype) return exports;
    this.classes.set(kind, type);
    for (const prototype of prototypeChain(type.prototype))
      this.watchMethods(prototype as Instance);
    const watched: Constructor = new Proxy(type, {
      construct: (target, args, newTarget) => {
        const object = this.inside(() => Reflect.construct(target, args, newTarget));
        this.creations.set(object, { order: this.created++, stack: new Error() });
        this.watchMethods(object); // Arrow functions belong to the object itself.
        if (kind === "Player") this.watchFields(object);
        return object;
      },
    });
    if (exports === type) return watched;
    const names = Object.keys(Object(exports)).filter((name) => Object(exports)[name] === type);
    return overlay(Object(exports), Object.fromEntries(names.map((name) => [name, watched])));
  }

  /** Wraps the provided functions, so that their own calls to the board are not recorded as the student's. */
  unwatched(exports: unknown): object {
    const functions = Object.entries<Method>(Object(exports)).map(([name, real]) => [
      name,
      (...args: unknown[]) => this.inside(() => real(...args)),
    ]);
    return overlay(Object(exports), Object.fromEntries(functions));
  }

  /** Calls a method for the marker's own use. */
  ask(object: Instance, method: string, ...args: unknown[]): unknown {
    return this.quietly(() => methodOf(object, method)?.apply(object, args));
  }

  /** Runs the student's code without recording it. Errors are ignored, since another check reports them. */
  quietly(work: () => unknown): unknown {
    const { muted } = this.run;
    this.run.muted = true;
    try {
      return this.inside(work);
    } catch {
      return undefined;
    } finally {
      this.run.muted = muted;
    }
  }

  inside<T>(work: () => T): T {
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }

  private watchMethods(holder: Instance): void {
    if (this.wrapped.has(holder)) return;
    this.wrapped.add(holder);
    const isPrototype = Object.hasOwn(holder, "constructor");
    for (const key of ownMethods(holder)) {
      const name = plainName(key);
      const apply = (real: Method, receiver: Instance, args: unknown[]): unknown => {
        const object = isPrototype ? receiver : holder;
        const kind = this.depth === 0 && this.kindOf(object);
        if (!kind) return real.apply(receiver, args);
        const { isInPlayer } = this;
        this.isInPlayer = kind === "Player";
        try {
          return this.listener.onCall(kind, name, object, () => real.apply(receiver, args));
        } finally {
          this.isInPlayer = isInPlayer;
        }
      };
      Reflect.set(holder, key, new Proxy(holder[key] as Method, { apply }));
    }
  }

  private watchFields(player: Instance): void {
    for (const field of Object.keys(player)) {
      let value = player[field];
      if (typeof value === "function") continue;
      const set = (next: unknown): void => {
        const at = this.depth === 0 && !this.isInPlayer ? this.run.frames()[0] : undefined;
        const write = (): void => {
          value = next;
        };
        if (!at || at.file === this.run.job.roles.Player) write();
        else this.listener.onFieldWrite(player, field, at, write);
      };
      Reflect.defineProperty(player, field, { get: () => value, set });
    }
  }
}
