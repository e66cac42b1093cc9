// Reads a person's answer to "Whose work is this?"

import type { PendingAnswer } from ".";
import { quote } from "../../../internal/errors";
import { groupBy, listed } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Directory } from "../identity/directory";
import { normalizedName, type Sender } from "../identity/senders";
import { shownName, type StudentIndex, wordsFor } from "../identity/studentIndex";
import { isAboutWho, type WhoAnswer } from "../record/answers";
import type { Student } from "../record/classList";
import { nextEntry } from "../record/history";

export function whoItIs(who: string, word: string, index: StudentIndex): PendingAnswer {
  if (word === "") throw new Error("--is needs a student's id, login or name, or nobody");
  const [about, sender] = senderCalled(who, index);
  const is =
    normalizedName(word) === "nobody" ? "nobody" : studentCalled(word, about, sender, index);
  const named = sender.uploads.filter(
    ({ path }) => path && normalizedName(path) === normalizedName(who),
  );
  const byPath = groupBy(named.length > 0 ? named : sender.uploads, ({ path }) => path);
  const answers = [...byPath].map(([path, uploads]) => ({
    ...nextEntry(answersAbout(sender, about)),
    upload: uploads[0]!.id,
    is,
    path,
    only: is === "nobody" ? uploads.map(({ fingerprint }) => fingerprint) : undefined,
  }));
  const names = listed([...byPath.keys()].map((path) => path ?? sender.name));
  const sentence = (now: Student): string => {
    const rest =
      about.senders.length > 1 ? ` The other work of ${shownName(about)} still counts.` : "";
    if (is === "nobody") return `Set aside the work under ${names}.${rest}`;
    const unchecked = now.key === undefined ? "" : ", whom export will look for in the gradebook";
    return `The work under ${names} now belongs to ${shownName(now)}${unchecked}.`;
  };
  return { about, answers, sentence };
}

/** Lists the answers so far about one of a student's senders. */
export function answersAbout({ uploads }: Sender, { answers }: Student): WhoAnswer[] {
  return answers.filter(isAboutWho).filter(({ upload }) => uploads.some(({ id }) => id === upload));
}

/** An answer is about one folder or one LMS account, even if its student has other work. */
function senderCalled(who: string, index: StudentIndex): [Student, Sender] {
  const isNamed = (sender: Sender): boolean =>
    wordsFor(sender).map(normalizedName).includes(normalizedName(who));
  const isTheFolder = (sender: Sender): boolean => !sender.origin && isNamed(sender);
  const holders = index.students.filter(({ senders }) => senders.some(isTheFolder));
  const about = holders.length === 1 ? holders[0]! : index.student(who);
  const choices = [about.senders.filter(isTheFolder), about.senders.filter(isNamed), about.senders];
  const senders = choices.find((some) => some.length > 0)!;
  if (senders.length === 1) return [about, senders[0]!];
  const words = senders.map((sender) => quote(placeOfSender(sender)));
  throw new Error(`${shownName(about)} has work from several places; name ${listed(words, "or")}`);
}

/** Gives an account's id in its LMS, or a folder's path. */
function placeOfSender({ name, origin, uploads }: Sender): string {
  return origin?.id ?? uploads.at(-1)!.path ?? name;
}

function studentCalled(
  word: string,
  about: Student,
  sender: Sender,
  index: StudentIndex,
): WhoAnswer["is"] {
  const all = index.matches(word);
  const isPlaced = (one: Student | Row): boolean =>
    !("senders" in one) || !(one.question || one.isAside || (one === about && !one.rows.length));
  const match = index.onlyOne(word, all.filter(isPlaced)) ?? all.find((one) => one === about);
  if (!match) {
    // With no roster, export looks for the word in the gradebook.
    if (!index.roster) return { key: word };
    throw new Error(
      `${quote(word)} is nobody on the roster or in the course; correct it, or add them to roster.csv`,
    );
  }
  if (!("senders" in match)) return { key: keyOf(match, index.roster!) };
  const account = match.senders.find(({ origin }) => origin && origin.id === match.origin?.id);
  if (account && !match.isAnswered) return { upload: account.uploads[0]!.id, word };
  if (match.rows[0]) return { key: keyOf(match.rows[0], index.roster!) };
  if (match.key) return { key: match.key };
  return { upload: (match === about ? sender : match).uploads[0]!.id, word };
}

function keyOf(row: Row, roster: Directory): string {
  const key = roster.keyFor(row);
  if (!key) throw new Error(`the roster has two rows for ${quote(row.name)}; give each an id`);
  return key;
}
