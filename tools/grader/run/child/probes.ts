// Exercises a student's Die and Player on their own.

import { type Instance, keyOf, type Loader, type Method, methodOf } from "./loader";
import type { DieSeen, PlayerSeen, PlayerState, Role, Sample, Value } from "./protocol";
import { type Run, show } from "./run";

const THROWS = 6000;
const CLOSE_THROWS = 100;
const NEW_PLAYERS = 1000;
const REPEATED_SYMBOLS = 9400;

type Caller = (object: Instance, name: string, ...args: unknown[]) => Value;

function required(run: Run, role: Role, object: Instance, name: string): Method {
  const hint = name in object.constructor ? "; it must not be static" : "";
  const source = { file: run.job.roles[role]! };
  return (
    methodOf(object, name) ??
    run.stop("missing", `a ${role} has no method ${name}()${hint}`, source)
  );
}

function caller(run: Run, role: Role): Caller {
  return (object, name, ...args) => show(required(run, role, object, name).apply(object, args));
}

/** Calls a mutator and then an accessor, many times. This loop is much of a submission's time. */
function sampleOf(times: number, next: () => Instance, mutator: string, accessor: string): Sample {
  const kinds = new Map<unknown, number>();
  const order: number[] = [];
  const [change, read] = [keyOf(next(), mutator)!, keyOf(next(), accessor)!];
  for (let i = 0; i < times; i++) {
    const object = next() as Record<string, Method>;
    object[change]!();
    const value = object[read]!();
    order.push(kinds.get(value) ?? kinds.set(value, kinds.size).size - 1);
  }
  return { kinds: [...kinds.keys()].map(show), order };
}

export function probeDie(run: Run, load: () => Loader): DieSeen {
  const call = caller(run, "Die");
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
  const sample = sampleOf(THROWS, () => die, "throw", "getFaceUp");
  const fresh = new (load().class("Die"))();
  for (let i = 0; i < CLOSE_THROWS; i++) {
    call(fresh, "throw");
    seen.rerun.push(call(fresh, "getFaceUp"));
  }
  return { ...seen, sample };
}

export function probePlayer(run: Run, load: () => Loader, name: string): PlayerSeen {
  const call = caller(run, "Player");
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
    call(player, method, ...args);
    return { method, argument: args[0], state: stateOf(player), text: call(player, "toString") };
  });
  return {
    fresh,
    steps,
    others: [stateOf(bystander), stateOf(new Player())],
    symbols: sampleOf(NEW_PLAYERS, () => new Player(), "setSymbol", "getSymbol"),
    resymbols: sampleOf(REPEATED_SYMBOLS, () => player, "setSymbol", "getSymbol"),
  };
}
