// The speed of the review's pages, in a class of 2,000 against one of 200.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { markedCourse } from "./marking";
import { reportRatio, SNAKES } from "./measure";

/** Sends the nth request to a review, and throws unless it worked. */
type Request = (address: string, n: number) => Promise<void>;

async function expectPage(address: string, words: string): Promise<void> {
  if (!(await (await fetch(address)).text()).includes(words))
    throw new Error(`${address} does not say "${words}"`);
}

/** Every fifth student of the class ignores the die, and so fails this check. */
const FAULT = "fault/game.runs";

async function rule(address: string, n: number): Promise<void> {
  const page = await (await fetch(address + FAULT)).text();
  const body = new URLSearchParams({ comment: `Version ${n}` });
  for (const [, student] of page.matchAll(/name="student" value="(.*?)"/g))
    body.append("student", student!);
  const saved = await (await fetch(address + FAULT, { method: "POST", body })).text();
  if (!saved.includes("is saved")) throw new Error("the ruling was not saved");
}

export async function review(): Promise<void> {
  const servers = [200, 2000]
    .map(markedCourse)
    .map((course) => spawn(process.execPath, [SNAKES, "review", course]));
  try {
    const addresses = await Promise.all(
      servers.map(async ({ stdout }) => /http\S+/.exec(`${await once(stdout, "data")}`)![0]),
    );
    const compare = async (
      what: string,
      rounds: number,
      atMost: number,
      send: Request,
    ): Promise<void> => {
      const times: number[][] = [[], []];
      for (let n = 0; n < 2 * rounds; n++) {
        const start = performance.now();
        await send(addresses[n % 2]!, n);
        times[n % 2]!.push(performance.now() - start);
      }
      const [few, many] = times.map((all) => all.sort((a, b) => a - b)[rounds >> 1]!);
      reportRatio(`${what}, among 2,000 / among 200`, many!, few!, atMost);
    };
    await compare("a student's page", 201, 2, (at, n) =>
      expectPage(`${at}student/s${n % 200}`, "Settle"),
    );
    await compare("the class page", 7, 12, (at) => expectPage(at, "to do"));
    await compare("opening and saving a ruling", 3, 12, rule);
  } finally {
    for (const server of servers) server.kill();
  }
}
