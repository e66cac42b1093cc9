// Serves the review to one person on this machine, and to nobody else.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { ownFile } from "../home";
import type { Review } from "./classView";
import { Site } from "./site";

const MAX_FORM_BYTES = 2 ** 20;
const ASSETS = new Map([
  ["review.css", "text/css"],
  ["review.js", "text/javascript"],
]);
const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
};

/** Returns the address of the class page. Its path is a token that every request needs. */
export async function startReview(review: Review, port: number): Promise<string> {
  const root = `/${randomBytes(16).toString("hex")}/`;
  const site = new Site(review, root);
  const server = createServer((request, response) => {
    serve(site, root, request, response).catch((error: Error) =>
      send(response, 500, "text/plain", error.message),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(() => {
    throw new Error(`port ${port} cannot be used; choose another, or leave out --port`);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${root}`;
}

async function serve(
  site: Site,
  root: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { url = "", method, headers, socket } = request;
  const isOwnHost = ["127.0.0.1", "localhost"].some(
    (host) => headers.host === `${host}:${socket.localPort}`,
  );
  const isOwnOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  if (!isOwnHost || !isOwnOrigin || !url.startsWith(root)) {
    return send(response, 403, "text/plain", "Open the address that snakes review printed.");
  }
  const [path = "", query] = url.slice(root.length).split(/\?(.*)/s);
  const parts = path.split("/").map(decodeURIComponent);
  const [list = "", kind = "", name = ""] = parts[0] === "list" ? parts.slice(1) : ["", ...parts];
  if (ASSETS.has(kind))
    return send(response, 200, ASSETS.get(kind)!, ownFile(`tools/review/assets/${kind}`));
  if (method === "POST" && !(Number(headers["content-length"]) <= MAX_FORM_BYTES)) {
    return send(
      response,
      413,
      "text/plain",
      "The form is over 1 MB, so nothing was saved. Go back and shorten it.",
    );
  }
  const form = method === "POST" ? new URLSearchParams(await text(request)) : undefined;
  const asked = { list, kind, name, query: new URLSearchParams(query), form };
  const answer = await site.answer(asked);
  if (!answer) send(response, 404, "text/plain", "There is no such page.");
  else if ("goTo" in answer) response.writeHead(303, { ...HEADERS, Location: answer.goTo }).end();
  else if ("page" in answer) send(response, answer.status ?? 200, "text/html", answer.page.text);
  else send(response, 200, "application/json", JSON.stringify(answer.preview ?? {}));
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
}
