// The review's keys and its running total. Every page works without them.
/* global document */

const marks = [...document.querySelectorAll(".item input")];
const total = document.querySelector("output");

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Enter" && event.repeat) return event.preventDefault(); // A held key settles nobody.
  if (key === "Enter" && !event.shiftKey && target.matches("textarea, body")) {
    event.preventDefault();
    return document.querySelector("button, .button")?.click();
  }
  if (key === "Escape") return document.querySelector("button")?.focus();
  if (target.matches("input, textarea")) return;
  const keyed = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key);
  const chosen = /^[1-9]$/.test(key) ? marks[key - 1] : keyed;
  if (!chosen) return;
  event.preventDefault();
  if (chosen.matches("input, textarea")) chosen.focus();
  else chosen.click();
});

// What is typed replaces a mark, even in a field that had the focus before this script came.
const selectMark = () => document.activeElement.matches("input") && document.activeElement.select();
document.addEventListener("focusin", selectMark);
selectMark();

document.addEventListener("input", () => {
  const sum = marks.reduce((all, { value }) => all + (Number(value.replace(",", ".")) || 0), 0);
  if (total) total.value = Math.min(total.dataset.max, Math.max(0, Number(sum.toFixed(2))));
});

if (!document.querySelector("details[open]"))
  document.querySelector(".line.fault")?.scrollIntoView({ block: "center" });
