// Words for why a student's code stopped early.

import { PROVIDED } from "../provided";
import { plainName } from "../run/child/loader";
import type { Role, Stop } from "../run/child/protocol";
import { isSource, stem } from "../sources";
import type { Finding, Work } from "./check";

/** `subject` is what was being run. */
export function explainStop(
  work: Work,
  subject: string,
  { cause, detail, at, source, during }: Stop,
): Finding {
  // These two methods take no argument, so if a later call fails, the earlier calls caused it.
  const isLateCall = during && during.count > 1 && /^(throw|setSymbol)$/.test(during.method);
  if (isLateCall && (cause === "loop" || cause === "error")) {
    const call = `The ${ordinal(during.count)} call of ${during.method}`;
    const fault =
      cause === "loop"
        ? `never returns: ${detail}`
        : `stopped with an error: ${explainError(work, detail.slice(0, 300))}`;
    const message = `${call} ${fault.replace(/\.$/, "")}. It must work however often it is called, whatever the earlier calls gave.`;
    return { message, ...work.code.placeOf(at) };
  }
  const messages: Record<string, string> = {
    missing: `${subject} cannot run: ${detail}.`,
    syntax: `${subject} cannot run: ${source?.file} has a syntax error: ${detail}`,
    error: `${subject} stopped with an error: ${explainError(work, detail.slice(0, 300))}`,
    exit: `${subject} ended early, through process.exit or process.exitCode, with status ${detail}.`,
    input: `${subject} waits for input: it ${detail}. It must run without asking for anything.`,
    output: `${subject} prints without end, and was stopped at the limit on output. Look for an endless loop.`,
    loop: `${subject} never ends: ${detail}. Look for an endless loop.`,
    timeout: `${subject} did not finish within the time limit of ${detail} s. Look for an endless loop.`,
    memory: `${subject} ran out of memory. Look for an endless loop that keeps adding to something.`,
  };
  return { message: messages[cause]!, ...(source ?? work.code.placeOf(at)) };
}

function ordinal(number: number): string {
  const endings: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
  return `${number}${endings[new Intl.PluralRules("en", { type: "ordinal" }).select(number)]}`;
}

/** Takes the compiler's own names, such as `(0 , Die_1.Die)`, out of an error, and adds a hint. */
export function explainError({ sources, code }: Work, error: string): string {
  const [, file = "", name] =
    /\b(\w+)_\d+\.(\w+)\)? is not a (constructor|function)/.exec(error) ?? [];
  const paths = [...sources.files.keys(), ...PROVIDED].filter(isSource);
  if (file && paths.map(stem).includes(stem(file))) {
    if (/from ["']\.\/SLGame/.test(sources.files.get(sources.roles[file as Role] ?? "") ?? ""))
      return `${file}.ts and SLGame.ts import each other, so ${name} is used before it exists. Take the import of SLGame out of ${file}.ts.`;
    return name === "default"
      ? `${file}.ts has no default export. Put braces in the import: import { ${file} } from "./${file}".`
      : `${name} is imported from ${file}.ts and called, but ${file}.ts exports no function or class of that name. Check its spelling, and put export in front of it.`;
  }
  const tidied = error.replace(/\(0 ?, \w+_\d+\.(\w+)\)/, "$1");
  const called = /(\w+) is not a function$/.exec(tidied)?.[1];
  if (!tidied.endsWith("is not a function")) return tidied;
  const spellings = Object.entries(code.outlines).flatMap(([file, { scopes }]) =>
    scopes
      .filter(({ name = "" }) => name !== called && plainName(name) === plainName(called ?? "?"))
      .map(
        ({ name, line }) =>
          ` Line ${line} of ${file} spells it ${name}; README.md has the right name.`,
      ),
  );
  return `${tidied}. Check its spelling, capitals included.${spellings[0] ?? ""}`;
}

/** A method that is printed without being called shows as the marker's wrapper, not as its code. */
export function explainUncalled(message: string): string {
  const shown = message.replaceAll("function () { [native code] }", "<a method's code>");
  return shown === message ? message : `${shown} Put () after a method's name to call it.`;
}
