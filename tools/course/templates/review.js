// The review's keys, its running total and its drafts. Every page works without them.
// This runs before the page has a body, so that no key can reach a button ahead of it.
/* global document, window, location, sessionStorage, fetch, FormData, URLSearchParams, setTimeout */

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const markFields = () => all(".item input");
const recalled = (key) => JSON.parse(sessionStorage.getItem(key)) ?? {};
const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

// A double press. The next page comes so quickly that the second press would act on it unseen.

const DOUBLE_PRESS_MS = 500;

document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button, .button")) return;
    const { time = 0 } = recalled("press");
    const isByKey = event.detail === 0;
    if (Date.now() - time < DOUBLE_PRESS_MS || (isByKey && isStrayTyping())) event.preventDefault();
    else remember("press", { time: Date.now() });
  },
  true,
);

// Words that are typed outside a text field. Their letters and spaces are not commands.

const STRAY_PAUSE_MS = 1500;
const isStrayTyping = () => Date.now() - recalled("stray").time < STRAY_PAUSE_MS;

function noteStrayKey() {
  remember("stray", { time: Date.now() });
  one("#stray")?.removeAttribute("hidden");
}

function endStrayTyping() {
  sessionStorage.removeItem("stray");
  one("#stray")?.setAttribute("hidden", "");
}

// Keys.

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Enter") return onEnter(event);
  if (key === "Escape") return leave(target);
  if (target.matches("textarea, select, [type=search]")) return endStrayTyping();
  // A letter is never part of a mark, so the keys work in a mark's field too.
  const isLetter = /^\p{L}$/u.test(key);
  if (key.length > 1 || (target.matches("[data-usual]") && !isLetter)) return;
  const keyed = all("[data-key]").find(({ dataset }) => dataset.key === key);
  const chosen = /^[1-9]$/.test(key) ? markFields()[key - 1] : keyed;
  if (!chosen && !isLetter && !isStrayTyping()) return;
  event.preventDefault();
  if (chosen && !isStrayTyping()) use(chosen);
  else noteStrayKey();
});

function leave(field) {
  endStrayTyping();
  if (field.matches("input, textarea, select")) field.blur();
  one("[data-enter]")?.focus();
}

function onEnter(event) {
  const { target } = event;
  if (event.repeat) return event.preventDefault(); // A held key settles nobody.
  if (event.shiftKey || !target.matches("body, #marks textarea, #marks input")) return;
  event.preventDefault();
  one("[data-enter]")?.click();
}

function use(element) {
  if (element.matches("a")) return element.click();
  if (element.matches("summary")) {
    element.parentElement.open = true;
    return element.scrollIntoView({ block: "start" });
  }
  element.focus();
  if (element.matches("textarea")) element.selectionStart = element.value.length;
}

// What is typed replaces a mark.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-usual]")) target.select();
});

// The total, which is worked out as the server will: a blank is the usual mark, and a closed gate
// holds back the suggestions.

const numberIn = (text) => Number(text.trim().replace(",", "."));
const markIn = (field) => numberIn(field.value.trim() || field.placeholder || "no mark");

function showTotal() {
  const total = one("output");
  if (!total) return;
  for (const field of markFields()) field.placeholder = field.dataset.usual;
  const isZero = (field) => markIn(field) === 0;
  const isClosed = one("[data-gate]") && all("[data-role=gating]").some(isZero);
  if (isClosed) for (const field of all("[data-role=gated]")) field.placeholder = "0";
  const sum = markFields().reduce((sum, field) => sum + markIn(field), 0);
  const inRange = Math.min(total.dataset.max, Math.max(0, Number(sum.toFixed(2))));
  total.value = Number.isNaN(sum) ? "-" : inRange;
  return isClosed;
}

/** Takes the suggestions out of their fields when the gate closes, and puts them back when it opens. */
function followGate(wasClosed, isClosed) {
  if (!wasClosed === !isClosed) return;
  for (const field of all("[data-suggested]")) {
    const [from, to] = isClosed ? [field.dataset.suggested, ""] : ["", field.dataset.suggested];
    if (field.value === from) field.value = to;
  }
}

// Ticks.

const boxes = () => all("[name=student]");

function showTicks() {
  const master = one("#all");
  if (!master) return;
  master.checked = boxes().every(({ checked }) => checked);
  master.indeterminate = !master.checked && boxes().some(({ checked }) => checked);
}

// Drafts. The server keeps them. This tab also keeps the last one for a moment, since a reload can
// overtake it, and a browser may clear fields when it brings a page back from its cache.

const RELOAD_MS = 3000;
const KEEPALIVE_BYTES = 60000;
const fields = () => all("#marks :is(textarea, [data-usual], [name=student])");
let typed;
let isGateClosed;

function saveDraft(form) {
  form.elements.edits.value++;
  typed = fields().map((field) => (field.type === "checkbox" ? field.checked : field.value));
  const { seen, page } = form.elements;
  remember(location.pathname, { typed, seen: seen.value, page: page.value, time: Date.now() });
  const body = new URLSearchParams(new FormData(form));
  const keepalive = `${body}`.length < KEEPALIVE_BYTES;
  fetch(`${form.getAttribute("action")}?draft`, { method: "POST", body, keepalive })
    .catch(() => ({ ok: false }))
    .then(({ ok }) => {
      one("#offline").hidden = ok;
    });
}

function restore() {
  if (typed?.length === fields().length)
    fields().forEach((field, i) => {
      field[field.type === "checkbox" ? "checked" : "value"] = typed[i];
    });
  isGateClosed = showTotal();
  showTicks();
}

document.addEventListener("input", ({ target }) => {
  sessionStorage.removeItem("press");
  if (target.matches(".filters select")) return target.form.submit();
  if (target.form?.id !== "marks") return;
  if (target.id === "all") for (const box of boxes()) box.checked = target.checked;
  followGate(isGateClosed, showTotal());
  isGateClosed = showTotal();
  showTicks();
  saveDraft(target.form);
});

document.addEventListener("submit", (event) => {
  if (one("#offline")?.hidden !== false) return sessionStorage.removeItem(location.pathname);
  // Leaving the page now would lose what the server has not been able to keep.
  event.preventDefault();
  saveDraft(one("#marks"));
});

document.addEventListener("DOMContentLoaded", () => {
  const last = recalled(location.pathname);
  const { seen, resumes } = one("#marks")?.elements ?? {};
  if (Date.now() - last.time < RELOAD_MS && last.seen === seen?.value)
    [typed, resumes.value] = [last.typed, last.page];
  restore();
  // Left to itself, autofocus would scroll a narrow page down to its button.
  if (document.activeElement === document.body) one("[autofocus]")?.focus({ preventScroll: true });
  const isWide = window.matchMedia("(min-width: 861px)").matches;
  if (!isWide) window.scrollTo(0, 0);
  else if (!one("details[open], .lead > *"))
    one(".line.fault")?.scrollIntoView({ block: "center" });
});

window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  sessionStorage.removeItem("press");
  restore();
  setTimeout(restore);
});
