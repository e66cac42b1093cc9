// Moodle: NAME_NUMBER_assignsubmission_KIND, as a folder or in front of a file's name.
// The number is the participant's or, for teams, the group's. The default group has none.

import type { System } from "./system";

const NAME = /^(.+?)(?:_(\d+))?_+assignsubmission_([a-z]+)_?(.*)$/s;

export const moodle: System = {
  name: "Moodle",
  example: "Jane Doe_123_assignsubmission_file/Die.ts",
  datesFiles: true,
  feedbackFile({ name, id }, text) {
    // Moodle ignores the name, but it may hold no underscore, nor start with a dot or a tilde.
    const safe = name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim() || "Participant";
    return id ? { name: `${safe}_${id}_assignsubmission_file_feedback.txt`, text } : undefined;
  },
  read: (items) =>
    items.map((item) => {
      const [, student, id, kind, name = ""] = NAME.exec(item.name) ?? [];
      if (!student) return undefined;
      return { student, id, name, instead: kind === "onlinetext" ? "a text entry" : undefined };
    }),
};

/** Gives a group's name as a download has it. Moodle writes it as HTML, and then drops what no file name may hold. */
export function groupInDownload(group: string): string {
  const html = group
    .replace(/<\/?[a-z][^>]*>/gi, "")
    .replace(/&(?!#?\w{1,8};)/g, "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
  const name = html.replaceAll("_", " ").replace(/[\p{Cc}&"`|':\\/]/gu, "");
  return name.normalize().trim();
}
