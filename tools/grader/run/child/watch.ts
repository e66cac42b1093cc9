// Watches a student's game through its Die, Player and SLBoard, and scripts its luck.

import { type Class, classIn, type Instance, lineage, type Loader } from "./loader";
import { type Method, methodOf, ownMethods, plain } from "./loader";
import type { Call, GameScenario, GameSeen, Standing } from "./protocol";
import { overlay, type Run } from "./run";

type Kind = Call["on"];

const MAX_THROWS = 2000;
const MAX_CALLS_BETWEEN_THROWS = 20_000;
const MAX_TRACED_CALLS = 2000;
/** The assigned methods. A class's other methods are the student's own code, and are seen into. */
const ASSIGNED = /^(throw|getfaceup|[gs]et(name|symbol|position)|tostring)$/;

export class Watcher {
  readonly seen: GameSeen = {
    lines: [],
    faces: [],
    standings: [],
    descriptions: [],
    used: { Die: 0, Player: 0, SLBoard: 0 },
    boardDrawn: false,
    calls: [],
  };
  private readonly used = new Set<Instance>();
  private readonly players: Instance[] = [];
  private readonly facesUp = new WeakMap<Instance, number>();
  private readonly symbols: unknown[] = [];
  private unfinishedLine = "";
  private callsSinceThrow = 0;
  /** Above 0 inside an assigned method or a constructor, whose own calls are not the game's. */
  private depth = 0;

  constructor(
    private readonly run: Run,
    private readonly scenario: GameScenario,
  ) {
    run.onOutput = (text) => {
      const [first, ...others] = text.split(/\r?\n/);
      const lines = [this.unfinishedLine + first, ...others];
      this.unfinishedLine = lines.pop()!;
      for (const line of lines) this.addLine(line);
    };
  }

  play(loader: Loader): void {
    const { roles, modules } = this.run.job;
    loader.onLoad = (file, exports) => {
      if (file === roles.Die) return this.watchClass(exports, "Die");
      if (file === roles.Player) return this.watchClass(exports, "Player");
      if (!modules[file]!.provided) return exports;
      const watched = Object(
        file.endsWith("SLBoard.ts") ? this.watchClass(exports, "SLBoard") : this.unwatched(exports),
      );
      // The provided files also answer to a default import.
      return overlay(watched, { default: watched.SLBoard ?? watched.boardData });
    };
    loader.role("SLGame");
  }

  finish(): GameSeen {
    this.addLine(this.unfinishedLine);
    this.recordStandings();
    return this.seen;
  }

  private addLine(text: string): void {
    if (text.trim() !== "") this.seen.lines.push({ text, throws: this.seen.faces.length });
  }

  /** Returns provided functions in a form whose calls to the board are not taken for the game's. */
  private unwatched(exports: unknown): object {
    const functions = Object.entries<Method>(Object(exports)).map(([name, real]) => [
      name,
      (...args: unknown[]) => this.inside(() => real(...args)),
    ]);
    return overlay(Object(exports), Object.fromEntries(functions));
  }

  /** Returns a module's exports with its class replaced by one whose objects are watched. */
  private watchClass(exports: unknown, kind: Kind): unknown {
    const type = classIn(exports, kind);
    if (!type?.prototype) return exports;
    for (const prototype of lineage(type.prototype)) this.watchMethods(prototype as Instance, kind);
    const watched: Class = new Proxy(type, {
      construct: (target, args, newTarget) => {
        const object = this.inside(() => Reflect.construct(target, args, newTarget));
        this.watchMethods(object, kind); // Arrow functions belong to the object itself.
        if (kind === "Player") this.watchFields(object);
        return object;
      },
    });
    if (exports === type) return watched;
    const names = Object.keys(Object(exports)).filter((name) => Object(exports)[name] === type);
    return overlay(Object(exports), Object.fromEntries(names.map((name) => [name, watched])));
  }

  private watchMethods(holder: Instance, kind: Kind): void {
    for (const key of ownMethods(holder)) {
      const real = holder[key] as Method;
      const name = plain(key);
      const call = (object: Instance, args: unknown[]): unknown =>
        this.depth > 0
          ? real.apply(object, args)
          : this.onCall(kind, name, object, () => real.apply(object, args));
      const wrapper = function (this: Instance | undefined, ...args: unknown[]): unknown {
        return call(Object.hasOwn(holder, "constructor") ? this! : holder, args);
      };
      Reflect.set(holder, key, wrapper);
      // A student who writes snake_case may expect it of the board too.
      if (kind === "SLBoard")
        holder[key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] = wrapper;
    }
  }

  private watchFields(player: Instance): void {
    for (const field of Object.keys(player)) {
      let value = player[field];
      if (typeof value === "function") continue;
      const set = (next: unknown): void => {
        const at = this.depth === 0 ? this.run.frames()[0] : undefined;
        if (at && at.file !== this.run.job.roles.Player) this.seen.fieldWrite ??= { field, at };
        value = next;
      };
      Reflect.defineProperty(player, field, { get: () => value, set });
    }
  }

  private onCall(on: Kind, method: string, object: Instance, real: () => unknown): unknown {
    this.run.haltIfStopped();
    if (!object) return real(); // A method that was parted from its object fails by itself.
    if (++this.callsSinceThrow > MAX_CALLS_BETWEEN_THROWS) {
      this.run.stop("loop", `it calls ${on}'s methods over and over without throwing the die`);
    }
    this.noteUse(on, object);
    const { calls, faces } = this.seen;
    const traced = this.scenario.trace && calls.length < MAX_TRACED_CALLS;
    const position = (): unknown =>
      traced && on === "Player" ? this.ask(object, "getPosition") : 0;
    const [before, throwsBefore] = [position(), faces.length];
    const assigned = on === "SLBoard" || ASSIGNED.test(method);
    const result = assigned
      ? this.inside(() => this.answer(`${on}.${method}`, object, real))
      : real();
    if (traced && (assigned || faces.length === throwsBefore)) {
      const moved = method === "setposition" || !Object.is(before, position());
      calls.push({ on, method, throws: faces.length, moved, frames: this.run.frames() });
    }
    return result;
  }

  private noteUse(kind: Kind, object: Instance): void {
    if (this.used.has(object)) return;
    this.used.add(object);
    this.seen.used[kind]++;
    if (kind === "Player" && this.players.length < 4) this.players.push(object);
    if (kind !== "SLBoard") return;
    const [width, snakes, ladders] = ["getWidth", "getSnakes", "getLadders"].map((name) =>
      this.ask(object, name),
    );
    this.seen.board = { width, snakes, ladders } as GameSeen["board"];
  }

  private answer(call: string, object: Instance, real: () => unknown): unknown {
    if (call === "Die.throw") return this.throwDie(object, real);
    if (call === "Player.setsymbol") return this.pickSymbol(object, real);
    const result = real();
    if (call === "Die.getfaceup") return this.facesUp.get(object) ?? result;
    if (call === "SLBoard.tostring") this.seen.boardDrawn = true;
    if (call === "Player.tostring")
      this.seen.descriptions.push({ ...this.standingOf(object), text: String(result) });
    return result;
  }

  /** Throws the real die until it shows the scripted face. A faulty die is overruled. */
  private throwDie(die: Instance, real: () => unknown): unknown {
    const { faces } = this.seen;
    if (faces.length === MAX_THROWS)
      this.run.stop("loop", `it was still going after ${MAX_THROWS} throws`);
    this.recordStandings();
    const face = this.scenario.faces[faces.length] ?? 1 + Math.floor(this.run.random() * 6);
    faces.push(face);
    this.callsSinceThrow = 0;
    const result = real();
    this.retry(real, () => this.ask(die, "getFaceUp") === face, 100);
    this.facesUp.set(die, face);
    return typeof result === "number" ? face : result;
  }

  /** Makes the next few symbols the same as the first, by picking until they are. */
  private pickSymbol(player: Instance, real: () => unknown): unknown {
    let result = real();
    if (this.symbols.length > 0 && this.symbols.length <= this.scenario.repeats) {
      // Picking again would only make a symbol that is not one letter worse.
      const isDone = (symbol = this.ask(player, "getSymbol")): boolean =>
        symbol === this.symbols[0] || String(symbol).length !== 1;
      this.retry(() => (result = real()), isDone, 1000);
    }
    this.symbols.push(this.ask(player, "getSymbol"));
    return result;
  }

  private retry(attempt: () => unknown, isDone: () => boolean, most: number): void {
    this.quietly(() => {
      for (let i = 0; i < most && !isDone(); i++) attempt();
    });
  }

  private recordStandings(): void {
    this.seen.standings.push(this.players.map((player) => this.standingOf(player)));
  }

  private standingOf(player: Instance): Standing {
    const read = (getter: string): string => String(this.ask(player, getter)).slice(0, 200);
    return { name: read("getName"), symbol: read("getSymbol"), position: read("getPosition") };
  }

  /** Calls a getter for the marker's own use. */
  private ask(object: Instance, getter: string): unknown {
    return this.quietly(() => methodOf(object, getter)?.());
  }

  /** Runs the student's code unseen. If it fails, another check says so. */
  private quietly(work: () => unknown): unknown {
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

  private inside<T>(work: () => T): T {
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }
}
