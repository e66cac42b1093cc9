// Exercises a student's Die and Player on their own.

import { type Instance, type Loader, methodOf } from "./loader";
import type { DieSeen, PlayerSeen, PlayerState, Role, Value } from "./protocol";
import { type Run, show } from "./run";

const THROWS = 6000;
const CLOSE_THROWS = 100;
const NEW_PLAYERS = 2600;
const REPEATED_SYMBOLS = 7800;

type Caller = (object: Instance, name: string, ...args: unknown[]) => Value;

function caller(run: Run, role: Role): Caller {
  return (object, name, ...args) => {
    const method = methodOf(object, name);
    if (method) return show(method.apply(object, args));
    const hint = name in object.constructor ? "; it must not be static" : "";
    return run.stop("missing", `a ${role} has no method ${name}()${hint}`, {
      file: run.job.roles[role]!,
    });
  };
}

export function probeDie(run: Run, load: () => Loader): DieSeen {
  const call = caller(run, "Die");
  const Die = load().class("Die");
  const [die, other] = [new Die(), new Die()];
  const seen: DieSeen = { faces: [], returned: [], reread: [], afterOtherDie: [], rerun: [] };
  for (let i = 0; i < THROWS; i++) {
    const returned = call(die, "throw");
    seen.faces.push(call(die, "getFaceUp"));
    if (i >= CLOSE_THROWS) continue;
    seen.returned.push(returned);
    seen.reread.push(call(die, "getFaceUp"));
    call(other, "throw");
    seen.afterOtherDie.push(call(die, "getFaceUp"));
  }
  const fresh = new (load().class("Die"))();
  for (let i = 0; i < CLOSE_THROWS; i++) {
    call(fresh, "throw");
    seen.rerun.push(call(fresh, "getFaceUp"));
  }
  return seen;
}

export function probePlayer(run: Run, load: () => Loader): PlayerSeen {
  const call = caller(run, "Player");
  const Player = load().class("Player");
  const stateOf = (player: Instance): PlayerState => ({
    name: call(player, "getName"),
    symbol: call(player, "getSymbol"),
    position: call(player, "getPosition"),
  });
  const symbolFor = (player: Instance): Value => (
    call(player, "setSymbol"),
    call(player, "getSymbol")
  );
  const [player, bystander] = [new Player(), new Player()];
  const fresh = stateOf(player);
  const calls: [string, (string | number)?][] = [
    ["setName", "Aaron"],
    ["setSymbol"],
    ...[17, 3, 36, 144, 1].map((square): [string, number] => ["setPosition", square]),
    ["setName", "Mary Lou"],
    ["setPosition", 25],
    ["setSymbol"],
    ["setName", "quinn"],
  ];
  const steps = calls.map(([method, ...args]) => {
    call(player, method, ...args);
    return { method, argument: args[0], state: stateOf(player), text: call(player, "toString") };
  });
  return {
    fresh,
    steps,
    others: [stateOf(bystander), stateOf(new Player())],
    symbols: Array.from({ length: NEW_PLAYERS }, () => symbolFor(new Player())),
    resymbols: Array.from({ length: REPEATED_SYMBOLS }, () => symbolFor(player)),
  };
}
