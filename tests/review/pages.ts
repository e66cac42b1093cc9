// A person at the review, with no browser: fetches its pages and sends their forms back.

import { courseOf, review } from "../course/courses";
import { handIn } from "../course/quick";

const running = [];
afterEach(() => Promise.all(running.splice(0).map(({ stop }) => stop())));

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const unescaped = (html) => html.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);

/** What a person reads in some HTML. */
export const textOf = (html) =>
  unescaped(html.replace(/<[^>]*>/g, " "))
    .replace(/\s+/g, " ")
    .trim();

/** The text of each element of a kind, such as "tr", or 'p class="notice" role'. */
export function textsOf(html, opening) {
  const element = new RegExp(`<${opening}(?![a-z])[^>]*>([^]*?)</${opening.split(" ")[0]}>`, "g");
  return [...html.matchAll(element)].map(([, inside]) => textOf(inside));
}

/** What a browser would send from the form that has this button or this id, with some fields typed over. */
export function formOn(html, which, typed = {}) {
  const form = html
    .match(/<form[^]*?<\/form>/g)
    .find((one) => one.includes(`>${which}</button>`) || one.includes(`<form id="${which}"`));
  const fields = new URLSearchParams();
  for (const [input] of form.matchAll(/<input[^>]* name="[^>]*>/g)) {
    const attribute = (name) => unescaped(new RegExp(`\\s${name}="([^"]*)"`).exec(input)[1]);
    if (!input.includes('type="checkbox"') || / checked>/.test(input))
      fields.append(attribute("name"), attribute("value"));
  }
  const comment = /<textarea[^>]*>\n([^]*?)<\/textarea>/.exec(form);
  if (comment) fields.set("comment", unescaped(comment[1]));
  for (const [name, value] of Object.entries(typed)) fields.set(name, value);
  return fields;
}

/** Makes a course of students with these faults, and starts its review. */
export async function reviewOf(faults, { settings = {}, files = {}, flags = [] } = {}) {
  const course = courseOf(settings, files);
  await handIn(course, faults);
  return { course, ...(await visit(course, ...flags)) };
}

export async function visit(course, ...flags) {
  const server = await review(course, ...flags);
  running.push(server);
  const { address } = server;
  async function open(path, body = undefined) {
    const response = await fetch(address + path, { method: body ? "POST" : "GET", body });
    const html = await response.text();
    const at = decodeURIComponent(response.url.slice(address.length).split("?")[0]);
    const [receipt] = textsOf(html, 'div class="receipt"').map((text) => text.split(" Back to")[0]);
    const notices = textsOf(html, 'p class="notice" role');
    return { status: response.status, url: response.url, at, html, receipt, notices };
  }
  const form = async (path, typed = {}, which = "marks") =>
    formOn((await open(path)).html, which, typed);
  const save = async (path, typed = {}, which = "marks") =>
    open(path, await form(path, typed, which));
  return { address, open, form, save };
}
