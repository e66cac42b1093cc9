// The review's keys and its drafts. Every page works without them.
// This runs before the page has a body, so that no key can reach a button ahead of it.
/* global document, window, location, history, Event, crypto, sessionStorage, fetch, FormData, URLSearchParams */

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const markFields = () => all(".item input");

// A double press. The next page comes so quickly that the second press would act on it unseen.

const DOUBLE_PRESS_MS = 500;

document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button, .button")) return;
    if (Date.now() - Number(sessionStorage.getItem("press")) < DOUBLE_PRESS_MS)
      event.preventDefault();
    else sessionStorage.setItem("press", Date.now());
  },
  true,
);

// Keys. No letter is one, so that words which are typed outside a text field can do nothing. Their
// spaces are ignored too, and so is the Enter that ends them.

let reachedByDigit;
let mayBePunctuation = false;
const isStrayTyping = () => one("#stray")?.hidden === false;
const setStrayTyping = (is) => one("#stray")?.toggleAttribute("hidden", !is);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Enter") return onEnter(event);
  if (key === "Escape") return leave(target);
  if (key.length > 1) return;
  // A semicolon that is followed by a space was part of the words, and not the key for the comment.
  const isPunctuation = mayBePunctuation && key === " ";
  mayBePunctuation = isStrayTyping() && key === ";";
  if (isPunctuation) leave(target);
  if (isPunctuation || mayBePunctuation) setStrayTyping(isPunctuation);
  if (isPunctuation) return event.preventDefault();
  if (target.matches("textarea, select, [type=search]")) return;
  const isWords = /^\p{L}$/u.test(key) || (key === " " && target.matches("[data-number]"));
  const item = /^[1-9]$/.test(key) && !target.matches("[data-number]") && markFields()[key - 1];
  const chosen = item || all("[data-key]").find(({ dataset }) => dataset.key === key);
  if (!chosen && !isWords && !isStrayTyping()) return;
  event.preventDefault();
  if (!chosen || isStrayTyping()) return ignoreWords(target);
  reachedByDigit = item && { field: item, value: item.value };
  use(chosen);
});

/** Words may start with a number, which has then gone to a mark and typed over it. */
function ignoreWords(target) {
  setStrayTyping(true);
  if (reachedByDigit?.field !== target || target.value === reachedByDigit.value) return;
  target.value = reachedByDigit.value;
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("pointerdown", () => {
  reachedByDigit = undefined;
  setStrayTyping(false);
});

function leave(field) {
  setStrayTyping(false);
  if (field.matches("input, textarea, select")) field.blur();
  one("[data-enter]")?.focus();
}

function onEnter(event) {
  const { target } = event;
  // A held key settles nobody.
  const isIgnored = event.repeat || (isStrayTyping() && !target.matches("textarea, [type=search]"));
  setStrayTyping(false);
  if (isIgnored) return event.preventDefault();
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
  if (target.matches("[data-number]")) target.select();
});

// Ticks.

const boxes = () => all("[name=student]");

function showTicks() {
  const master = one("#all");
  if (!master) return;
  master.checked = boxes().every(({ checked }) => checked);
  master.indeterminate = !master.checked && boxes().some(({ checked }) => checked);
}

// Drafts. The server alone keeps them, one for each window, and answers with the total that saving would give.

const KEEPALIVE_BYTES = 60000;

// A duplicated tab starts with a copy of the original's storage, in which a page is still open.
if (!sessionStorage.getItem("window") || sessionStorage.getItem("isOpen"))
  sessionStorage.setItem("window", crypto.randomUUID());
sessionStorage.setItem("isOpen", "yes");
window.addEventListener("pagehide", () => sessionStorage.removeItem("isOpen"));

document.addEventListener("click", ({ target }) => {
  if (target.dataset.window) sessionStorage.setItem("takenFrom", target.dataset.window);
});

/** Shows this window's own draft, or one that it took over, whichever draft the address names. */
function showOwnDraft() {
  const [own, takenFrom] = ["window", "takenFrom"].map((name) => sessionStorage.getItem(name));
  const query = new URLSearchParams(location.search);
  const named = query.get("typed");
  if (named ? named === own || named === takenFrom : !one(`a[data-window="${own}"]`)) return;
  query.set("typed", own);
  location.replace(`?${query}`);
}

/** Puts this window's name, and its count of edits so far, in the page's forms. */
function signForms() {
  for (const name of ["window", "edits"])
    for (const field of all(`[name=${name}]`)) field.value = sessionStorage.getItem(name) ?? "0";
}

async function saveDraft(form) {
  const edits = `${Number(sessionStorage.getItem("edits")) + 1}`;
  sessionStorage.setItem("edits", edits);
  signForms();
  history.replaceState(null, "", `?typed=${sessionStorage.getItem("window")}`);
  const body = new URLSearchParams(new FormData(form));
  const keepalive = `${body}`.length < KEEPALIVE_BYTES;
  const preview = await fetch(`${form.getAttribute("action")}?draft`, {
    method: "POST",
    body,
    keepalive,
  })
    .then((response) => response.json())
    .catch(() => undefined);
  if (edits !== sessionStorage.getItem("edits")) return; // More has been typed since.
  one("#offline").hidden = preview !== undefined;
  if (preview?.total) one("output").value = preview.total;
  for (const [id, mark] of Object.entries(preview?.blanks ?? {}))
    form.elements[id].placeholder = mark;
}

document.addEventListener("input", ({ target }) => {
  sessionStorage.removeItem("press");
  if (target.matches(".filters select")) return target.form.submit();
  if (target.form?.id !== "marks") return;
  if (target.id === "all") for (const box of boxes()) box.checked = target.checked;
  showTicks();
  saveDraft(target.form);
});

document.addEventListener("submit", (event) => {
  signForms();
  if (one("#offline")?.hidden !== false) return;
  // Leaving the page now would lose what the server has not been able to keep.
  event.preventDefault();
  saveDraft(one("#marks"));
});

document.addEventListener("DOMContentLoaded", () => {
  showOwnDraft();
  signForms();
  showTicks();
  // Left to itself, autofocus would scroll a narrow page down to its button.
  if (document.activeElement === document.body) one("[autofocus]")?.focus({ preventScroll: true });
  const isWide = window.matchMedia("(min-width: 861px)").matches;
  if (!isWide) window.scrollTo(0, 0);
  else if (!one("details[open], .lead > *"))
    one(".line.fault")?.scrollIntoView({ block: "center" });
});

// A page that Back brings out of the browser's cache may be out of date.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
