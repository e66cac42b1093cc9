// Exercises a student's Die and Player on their own.

import { type Instance, keyOf, type Loader, type Method, methodOf } from "./loader";
import type { DieSeen, PlayerSeen, PlayerState, Role, Sample, Value } from "./protocol";
import { type Run, show } from "./run";

const THROWS_A_FACE = 1000;
const CLOSE_THROWS = 100;
const NEW_PLAYERS = 1000;
const REPEATED_SYMBOLS = 9400;

function required(run: Run, role: Role, object: Instance, name: string): Method {
  const hint = name in object.constructor ? "; it must not be static" : "";
  const source = { file: run.job.roles[role]! };
  return (
    methodOf(object, name) ??
    run.stop("missing", `a ${role} has no method ${name}()${hint}`, source)
  );
}

/** Calls a class's methods, and keeps count, so that a stop can say which call it was in. */
class Prober {
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly run: Run,
    private readonly role: Role,
  ) {}

  readonly call = (object: Instance, name: string, ...args: unknown[]): Value => {
    const method = required(this.run, this.role, object, name);
    this.begin(name);
    return show(method.apply(object, args));
  };

  /** Calls a mutator and then an accessor, many times. This loop is much of a submission's time. */
  sample(times: number, next: () => Instance, mutator: string, accessor: string): Sample {
    const kinds = new Map<unknown, number>();
    const order: number[] = [];
    const [change, read] = [keyOf(next(), mutator)!, keyOf(next(), accessor)!];
    const before = this.counts.get(mutator) ?? 0;
    this.counts.set(mutator, before + times);
    for (let i = 1; i <= times; i++) {
      const object = next() as Record<string, Method>;
      this.run.beginCall(mutator, before + i);
      object[change]!();
      const value = object[read]!();
      order.push(kinds.get(value) ?? kinds.set(value, kinds.size).size - 1);
    }
    return { kinds: [...kinds.keys()].map(show), order };
  }

  private begin(name: string): void {
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    this.run.beginCall(name, count);
  }
}

export function probeDie(run: Run, load: () => Loader, faces: number): DieSeen {
  const prober = new Prober(run, "Die");
  const { call } = prober;
  const Die = load().class("Die");
  const [die, other] = [new Die(), new Die()];
  const seen: Omit<DieSeen, "sample"> = {
    faces: [],
    returned: [],
    reread: [],
    afterOtherDie: [],
    rerun: [],
  };
  for (let i = 0; i < CLOSE_THROWS; i++) {
    seen.returned.push(call(die, "throw"));
    seen.faces.push(call(die, "getFaceUp"));
    seen.reread.push(call(die, "getFaceUp"));
    call(other, "throw");
    seen.afterOtherDie.push(call(die, "getFaceUp"));
  }
  const sample = prober.sample(THROWS_A_FACE * faces, () => die, "throw", "getFaceUp");
  const fresh = new (load().class("Die"))();
  for (let i = 0; i < CLOSE_THROWS; i++) {
    call(fresh, "throw");
    seen.rerun.push(call(fresh, "getFaceUp"));
  }
  return { ...seen, sample };
}

export function probePlayer(run: Run, load: () => Loader, name: string): PlayerSeen {
  const prober = new Prober(run, "Player");
  const { call } = prober;
  const Player = load().class("Player");
  const stateOf = (player: Instance): PlayerState => ({
    name: call(player, "getName"),
    symbol: call(player, "getSymbol"),
    position: call(player, "getPosition"),
  });
  const [player, bystander] = [new Player(), new Player()];
  const fresh = stateOf(player);
  const calls: [string, (string | number)?][] = [
    ["setName", name],
    ["setSymbol"],
    ...[17, 3, 36, 144, 1].map((square): [string, number] => ["setPosition", square]),
    ["setName", "Mary Lou"],
    ["setPosition", 25],
    ["setSymbol"],
    ["setName", "lee"],
  ];
  const steps = calls.map(([method, ...args]) => {
    const returned = call(player, method, ...args);
    return {
      method,
      argument: args[0],
      returned,
      state: stateOf(player),
      text: call(player, "toString"),
    };
  });
  return {
    fresh,
    steps,
    others: [stateOf(bystander), stateOf(new Player())],
    symbols: prober.sample(NEW_PLAYERS, () => new Player(), "setSymbol", "getSymbol"),
    resymbols: prober.sample(REPEATED_SYMBOLS, () => player, "setSymbol", "getSymbol"),
  };
}
