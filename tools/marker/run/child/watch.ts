// Records what a student's game does, and controls its dice and symbols.

import { inspect } from "node:util";
import type { Instance, Loader } from "./loader";
import {
  type Frame,
  type GameScenario,
  type GameSeen,
  MAX_RECORDS,
  type PlayerInGame,
  type Printed,
} from "./protocol";
import { type Run, show, textOf } from "./run";
import { type Kind, type Listener, Spy } from "./spy";

const MAX_CALLS_BETWEEN_THROWS = 20_000;
/** The methods that the assignment specifies. Calls made inside any other method are recorded as the game's own. */
const ASSIGNED = /^(throw|getfaceup|[gs]et(name|symbol|position)|tostring)$/;

export class Watcher implements Listener {
  private readonly seen: Omit<GameSeen, "used"> = {
    lines: [],
    faces: [],
    standings: [],
    descriptions: [],
    boardDrawn: false,
    calls: [],
  };
  private readonly spy: Spy;
  private readonly used = new Set<Instance>();
  private readonly players: Instance[] = [];
  private readonly facesUp = new WeakMap<Instance, number>();
  private readonly symbols: unknown[] = [];
  private nudged: Instance | undefined;
  private dump: Printed["dump"];
  private unfinishedLine = "";
  private callsSinceThrow = 0;

  constructor(
    private readonly run: Run,
    private readonly scenario: GameScenario,
  ) {
    this.spy = new Spy(run, this);
    run.onOutput = (text) => {
      const [first, ...others] = this.dump ? [text.replace(/\s+/g, " "), ""] : text.split(/\r?\n/);
      const lines = [this.unfinishedLine + first, ...others];
      this.unfinishedLine = lines.pop()!;
      for (const line of lines) this.addLine(line);
    };
  }

  play(loader: Loader): void {
    const { roles, modules } = this.run.job;
    loader.onLoad = (file, exports) => {
      if (file === roles.Die) return this.spy.watchClass(exports, "Die");
      if (file === roles.Player) return this.spy.watchClass(exports, "Player");
      if (!modules[file]!.provided) return exports;
      if (file.endsWith("SLBoard.ts")) return this.spy.watchClass(exports, "SLBoard");
      return file.endsWith("boardData.ts") ? this.spy.unwatched(exports) : exports;
    };
    this.run.onLog = (args, log) => {
      this.dump = this.dumpIn(args);
      log();
      this.dump = undefined;
    };
    loader.role("SLGame");
  }

  finish(): GameSeen {
    this.addLine(this.unfinishedLine);
    this.recordStandings();
    const usedOf = (kind: Kind): GameSeen["used"][Kind] => {
      const objects = [...this.used].filter((object) => this.spy.kindOf(object) === kind);
      return { count: objects.length, newest: this.spy.newestOf(objects) };
    };
    const used = { Die: usedOf("Die"), Player: usedOf("Player"), SLBoard: usedOf("SLBoard") };
    return { ...this.seen, used };
  }

  /** Only a field that holds the name, the symbol or the position counts. */
  onFieldWrite(player: Instance, field: string, at: Frame, write: () => void): void {
    const before = JSON.stringify(this.standingOf(player));
    write();
    if (JSON.stringify(this.standingOf(player)) !== before) this.seen.fieldWrite ??= { field, at };
  }

  onCall(on: Kind, method: string, object: Instance, real: () => unknown): unknown {
    this.run.haltIfStopped();
    if (++this.callsSinceThrow > MAX_CALLS_BETWEEN_THROWS) {
      this.run.stop("loop", `it calls ${on}'s methods over and over without throwing the die`);
    }
    this.noteUse(on, object);
    if (on === "SLBoard" && (method === "move" || method === "getlanding")) {
      this.seen.boardMove ??= { method: method.replace("l", "L"), at: this.run.frames()[0] };
    }
    const { calls, faces } = this.seen;
    const traced = this.scenario.trace && calls.length < MAX_RECORDS;
    const position = (): unknown =>
      traced && on === "Player" ? this.spy.ask(object, "getPosition") : 0;
    const [before, throwsBefore] = [position(), faces.length];
    const assigned = on === "SLBoard" || ASSIGNED.test(method);
    const result = assigned
      ? this.spy.inside(() => this.answer(`${on}.${method}`, object, real))
      : real();
    if (traced && (assigned || faces.length === throwsBefore)) {
      const moved = method === "setposition" || !Object.is(before, position());
      calls.push({ on, method, throws: faces.length, moved, frames: this.run.frames() });
    }
    return result;
  }

  private addLine(text: string): void {
    const { lines, faces } = this.seen;
    if (text.trim() === "") return;
    const frames =
      this.scenario.trace && lines.length < MAX_RECORDS ? this.run.frames() : undefined;
    lines.push({ text, throws: faces.length, frames, dump: this.dump });
  }

  /** Finds a player or board that console.log would print as its fields, not by its toString. */
  private dumpIn(args: unknown[]): Printed["dump"] {
    if (typeof args[0] === "string" && args[0].includes("%s")) return undefined;
    const object = args.find((arg) => this.spy.kindOf(arg) && !(inspect.custom in Object(arg)));
    const kind = this.spy.kindOf(object);
    const standing = kind === "Player" ? this.standingOf(object as Instance) : undefined;
    return kind && { of: kind, at: this.run.frames()[0], standing };
  }

  private noteUse(kind: Kind, object: Instance): void {
    if (this.used.has(object)) return;
    this.used.add(object);
    if (kind === "Player" && this.players.length < 4) this.players.push(object);
    if (kind !== "SLBoard") return;
    const [width, snakes, ladders] = ["getWidth", "getSnakes", "getLadders"].map((name) =>
      this.spy.ask(object, name),
    );
    // A copy as plain data, since the game may have replaced those methods.
    const copy = (): unknown => JSON.parse(JSON.stringify({ width, snakes, ladders }));
    this.seen.board = this.spy.quietly(copy) as GameSeen["board"];
  }

  private answer(call: string, object: Instance, real: () => unknown): unknown {
    if (call === "Die.throw") return this.throwDie(object, real);
    if (call === "Player.setsymbol") return this.pickSymbol(object, real);
    const result = real();
    if (call === "Die.getfaceup") return this.facesUp.get(object) ?? result;
    if (call === "SLBoard.tostring") this.seen.boardDrawn = true;
    if (call === "Player.tostring") {
      const { descriptions, lines } = this.seen;
      descriptions.push({ ...this.standingOf(object), text: textOf(result), lines: lines.length });
    }
    return result;
  }

  /** Throws the real die until it shows the scripted face. A faulty die is overruled. */
  private throwDie(die: Instance, real: () => unknown): unknown {
    const { faces } = this.seen;
    if (faces.length === this.scenario.mostThrows)
      this.run.stop("loop", `it was still going after ${this.scenario.mostThrows} throws`);
    if (this.scenario.endsEarly && faces.length === this.scenario.faces.length)
      this.run.stop("done", "");
    if (this.scenario.nudge) this.nudge(this.scenario.nudge);
    this.recordStandings();
    const { dieFaces } = this.scenario;
    const face = this.scenario.faces[faces.length] ?? 1 + Math.floor(this.run.random() * dieFaces);
    faces.push(face);
    this.callsSinceThrow = 0;
    let result;
    try {
      result = real();
    } catch (error) {
      faces.pop(); // A throw that fails has shown no face.
      throw error;
    }
    const readFace = (): unknown => this.spy.ask(die, "getFaceUp");
    // The game may read the face from the die's own field, which is the one that always matches it.
    let fields = Object.keys(die);
    const showsFace = (): boolean => {
      const shown = readFace();
      fields = fields.filter((field) => die[field] === shown);
      const isFace = Number.isInteger(shown) && Number(shown) >= 1 && Number(shown) <= dieFaces;
      if (!isFace) this.seen.dieFault ??= `gave ${show(shown)}`;
      return shown === face;
    };
    this.retry(real, showsFace, 30 * dieFaces);
    if (readFace() !== face) {
      this.seen.dieFault ??= `never gave ${face}`;
      for (const field of fields) Reflect.set(die, field, face);
    }
    this.facesUp.set(die, face);
    return typeof result === "number" ? face : result;
  }

  /** Moves a player during the other's turn, to see whether the game asks them where they are. */
  private nudge({ from, to }: { from: number; to: number }): void {
    const positionOf = (player: Instance): unknown => this.spy.ask(player, "getPosition");
    if (this.nudged && positionOf(this.nudged) !== to) {
      this.seen.afterNudge = textOf(positionOf(this.nudged));
      this.run.stop("done", "");
    }
    this.nudged ??= this.players.find((player) => positionOf(player) === from);
    if (this.nudged) this.spy.ask(this.nudged, "setPosition", to);
  }

  /** Calls setSymbol repeatedly, so that the next few symbols equal the first and later ones differ. */
  private pickSymbol(player: Instance, real: () => unknown): unknown {
    let result = real();
    const [first, last] = [this.symbols[0], this.symbols.at(-1)];
    const repeats = this.symbols.length <= this.scenario.repeats;
    const wanted = this.symbols.length === 0 ? this.scenario.firstSymbol : first;
    // If the symbol is not one letter, setSymbol is broken, so do not call it again.
    const isDone = (symbol = this.spy.ask(player, "getSymbol")): boolean =>
      textOf(symbol).length !== 1 ||
      (repeats ? symbol === wanted : symbol !== first && symbol !== last);
    const pickAgain = (): void => {
      result = real();
    };
    if (wanted !== undefined && !this.run.job.isPlayerFragile)
      this.retry(pickAgain, isDone, repeats ? 1000 : 10);
    this.symbols.push(this.spy.ask(player, "getSymbol"));
    return result;
  }

  private retry(attempt: () => unknown, isDone: () => boolean, most: number): void {
    this.spy.quietly(() => {
      for (let i = 0; i < most && !isDone(); i++) attempt();
    });
  }

  private recordStandings(): void {
    this.seen.standings.push(this.players.map((player) => this.standingOf(player)));
  }

  private standingOf(player: Instance): PlayerInGame {
    const read = (getter: string): string => textOf(this.spy.ask(player, getter));
    return { name: read("getName"), symbol: read("getSymbol"), position: read("getPosition") };
  }
}
