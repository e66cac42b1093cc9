// Connects the instructor's tests to a student's code, which run in different contexts. Each side sees the
// other's objects only through proxies, so the student's code never gets hold of one of jest's objects.

import { inspect, type InspectOptions, types } from "node:util";

type Realm = typeof globalThis;
type Cross = (value: unknown) => unknown;

/**
 * The keys by which jest recognises a matcher. They are hidden, or a student's object could claim to
 * equal anything.
 */
const MATCHER_KEYS: unknown[] = ["asymmetricMatch", "$$typeof"];
/** All that the student's code sees of a test's function. It cannot read or change a mock. */
const FUNCTION_KEYS: unknown[] = ["prototype", "name", "length"];

export class Membrane {
  /** The strings that tests have given to the student's code as arguments. */
  readonly given = new Set<unknown>();
  private readonly forStudent = new WeakMap<object, unknown>();
  private readonly forTest = new WeakMap<object, unknown>();
  /** Maps the student's built-ins, such as Array and Error.prototype, to the same ones in the tests' context. */
  private readonly testClasses = new WeakMap<object, object>();

  constructor(
    tests: Realm,
    private readonly student: Realm,
  ) {
    for (const realm of [globalThis, tests]) {
      this.forStudent.set(realm, undefined);
      for (const [name, own] of Object.entries(student)) {
        const theirs = Reflect.get(realm, name);
        if (typeof own !== "function" || typeof theirs !== "function") continue;
        this.pair(theirs, own);
        this.pair(theirs.prototype, own.prototype);
      }
    }
  }

  readonly toStudent: Cross = (value) => {
    if (!isObject(value)) return value;
    if (this.forStudent.has(value)) return this.forStudent.get(value);
    if (isBuiltIn(value)) return undefined;
    const { toStudent, toTest } = this;
    if (types.isPromise(value)) {
      return new this.student.Promise((resolve, reject) => {
        value.then(toTest(resolve) as () => void, toTest(reject) as () => void);
      });
    }
    const isShown = (key: unknown): boolean =>
      typeof value !== "function" || FUNCTION_KEYS.includes(key);
    const proxy = proxyOf(value, toStudent, toTest, {
      isShown,
      otherwise: typeof value === "function" ? this.student.Function.prototype : undefined,
    });
    this.forStudent.set(value, proxy);
    this.forTest.set(proxy, value);
    return proxy;
  };

  readonly toTest: Cross = (value) => {
    if (!isObject(value)) return value;
    if (this.forTest.has(value)) return this.forTest.get(value);
    const proxy = proxyOf(value, this.toTest, this.toStudent, {
      isShown: (key) => !MATCHER_KEYS.includes(key),
      asText: (options) => inspect(value, { ...options, customInspect: false }),
      classOf: (type) => this.testClasses.get(type),
      onArgument: (argument) => typeof argument === "string" && this.given.add(argument),
    });
    this.forTest.set(value, proxy);
    this.forStudent.set(proxy, value);
    return proxy;
  };

  /** Maps a built-in class and its methods in the tests' context to the same ones in the student's. */
  private pair(theirs: object | undefined, own: object | undefined): void {
    if (!theirs || !own) return;
    this.forStudent.set(theirs, own);
    this.testClasses.set(own, theirs);
    for (const key of Reflect.ownKeys(theirs)) {
      const [from, to] = [theirs, own].map(
        (one) => Object.getOwnPropertyDescriptor(one, key)?.value,
      );
      if (typeof from === "function") this.forStudent.set(from, to);
    }
  }
}

function isObject(value: unknown): value is object {
  return Object(value) === value;
}

function isBuiltIn(value: object): boolean {
  if (typeof value !== "function" || value.name.startsWith("bound ")) return false;
  return Function.prototype.toString.call(value).endsWith("{ [native code] }");
}

interface View {
  readonly isShown: (key: unknown) => boolean;
  /** What is seen in place of the keys that are not shown, and as the prototype. */
  readonly otherwise?: object;
  /** What is seen in place of a prototype or a constructor, so that `instanceof` works. */
  readonly classOf?: (type: object) => object | undefined;
  /** What `inspect` shows, since that looks past a proxy to its target. */
  readonly asText?: (options: InspectOptions) => string;
  readonly onArgument?: (argument: unknown) => void;
}

/** `out` takes a value to the side that holds the proxy, and `back` to the side that owns `real`. */
function proxyOf(real: object, out: Cross, back: Cross, view: View): object {
  const { isShown, otherwise = Object.create(null), classOf, asText, onArgument } = view;
  const across = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw out(error);
    }
  };
  // The student's code may have replaced this array's methods, so none is called.
  const argumentsOf = (list: unknown[]): unknown[] =>
    Array.from({ length: list.length }, (_, i) => {
      onArgument?.(list[i]);
      return back(list[i]);
    });
  const typeOf = (type: unknown): unknown => (isObject(type) && classOf?.(type)) || out(type);
  const call = real as (...args: unknown[]) => unknown;

  // A proxy must agree with its target on non-configurable properties, so use an empty target of the same
  // kind.
  const blankObject = Array.isArray(real) ? [] : {};
  const blank = typeof real === "function" ? function () {}.bind(null) : blankObject;
  if (asText)
    Object.setPrototypeOf(blank, {
      [inspect.custom]: (_: number, options: InspectOptions) => asText(options),
    });
  const describe = (key: string | symbol): PropertyDescriptor | undefined => {
    const found = isShown(key) && across(() => Reflect.getOwnPropertyDescriptor(real, key));
    if (!found) return undefined;
    const descriptor = crossed(found, out);
    if (!found.configurable) Reflect.defineProperty(blank, key, descriptor);
    return descriptor;
  };
  const traps: ProxyHandler<object> = {
    get(_, key, receiver) {
      if (!isShown(key)) return Reflect.get(otherwise, key, receiver);
      const value = across(() => Reflect.get(real, key, back(receiver)));
      return key === "constructor" ? typeOf(value) : out(value);
    },
    set: (_, key, value, receiver) =>
      isShown(key) && across(() => Reflect.set(real, key, back(value), back(receiver))),
    has: (_, key) => isShown(key) && across(() => Reflect.has(real, key)),
    deleteProperty: (_, key) => isShown(key) && across(() => Reflect.deleteProperty(real, key)),
    ownKeys: () => across(() => Reflect.ownKeys(real)).filter(isShown),
    getOwnPropertyDescriptor: (_, key) => describe(key),
    defineProperty(_, key, descriptor) {
      const own = crossed(descriptor, back);
      return (
        isShown(key) && across(() => Reflect.defineProperty(real, key, own)) && !!describe(key)
      );
    },
    getPrototypeOf: () =>
      view.otherwise ?? (typeOf(across(() => Reflect.getPrototypeOf(real))) as object | null),
    setPrototypeOf: () => false,
    preventExtensions() {
      if (!across(() => Reflect.preventExtensions(real))) return false;
      for (const key of traps.ownKeys!(blank) as string[])
        Reflect.defineProperty(blank, key, describe(key)!);
      Reflect.setPrototypeOf(blank, traps.getPrototypeOf!(blank));
      return Reflect.preventExtensions(blank);
    },
    apply: (_, self, list) => out(across(() => Reflect.apply(call, back(self), argumentsOf(list)))),
    construct: (_, list, type) =>
      out(
        across(() => Reflect.construct(call, argumentsOf(list), back(type) as typeof call)),
      ) as object,
  };
  return new Proxy(blank, Object.freeze(traps));
}

function crossed(descriptor: PropertyDescriptor, cross: Cross): PropertyDescriptor {
  return Object.fromEntries(Object.entries(descriptor).map(([key, value]) => [key, cross(value)]));
}
