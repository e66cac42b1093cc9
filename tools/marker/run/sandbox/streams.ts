// Enough of Node's streams and readline for a beginner's program.

import type NodeEmitter from "node:events";
// @ts-expect-error It has no types. It is a copy of Node's own, so changing it changes nothing of Node's.
import emitterCopy from "events/events.js";
import type { Outside } from "./outside";

export const EventEmitter: typeof NodeEmitter = emitterCopy;

const IDLE_METHODS =
  "end close destroy ref unref pause resume cork uncork clearLine cursorTo moveCursor setEncoding setDefaultEncoding setRawMode setPrompt";

/** Makes a stream that has the given members, and on which the other usual calls do nothing. */
function idleStream(members: object): NodeEmitter {
  const stream = new EventEmitter();
  const idle = IDLE_METHODS.split(" ").map((name) => [name, () => stream]);
  return Object.assign(stream, Object.fromEntries(idle), members);
}

export function outputStream(take: (text: string) => void, fd?: number): object {
  const write = (text: unknown, ...rest: unknown[]): boolean => {
    take(String(text));
    const callback = rest.at(-1);
    if (typeof callback === "function") queueMicrotask(() => callback(null));
    return true;
  };
  return idleStream({ fd, writable: true, write });
}

/** Makes a stream that gives some items, to a listener or to a loop. */
export function inputStream(event: string, items: readonly unknown[]): object {
  const stream = idleStream({
    items,
    async *[Symbol.asyncIterator]() {
      yield* items;
    },
  });
  queueMicrotask(() => {
    for (const item of items) stream.emit(event, item);
    for (const ending of ["end", "close"]) stream.emit(ending);
  });
  return stream;
}

export function linesOf(text: unknown): object {
  return inputStream("line", `${text}`.replace(/\r?\n$/, "").split(/\r?\n/));
}

/** A fake standard input, which also serves as a readline interface. A program that waits for input is stopped. */
export function fakeInput({ stop }: Outside): object {
  const wait = (): never => stop("input", "reads standard input");
  const on = (event: string): object =>
    /^(data|line|readable|keypress|end)$/.test(event) ? wait() : input;
  const waits = { read: wait, question: wait, prompt: wait, [Symbol.asyncIterator]: wait };
  const input = idleStream({ fd: 0, on, once: on, ...waits });
  return input;
}

/** A readline that still reads files, which is how some students read the config. */
export function fakeReadline(stdin: object): object {
  const createInterface = (options: { input?: { items: unknown[] }; items: unknown[] }): object => {
    const input = options.input ?? options;
    if (input === stdin) return stdin;
    return linesOf(input.items[0]);
  };
  const idle = "clearLine clearScreenDown cursorTo moveCursor emitKeypressEvents".split(" ");
  return { createInterface, ...Object.fromEntries(idle.map((name) => [name, () => true])) };
}
