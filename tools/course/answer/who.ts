// Reads a person's answer to "Whose work is this?"

import { quote } from "../../../internal/errors";
import { groupBy, listed } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Directory } from "../identity/directory";
import { type LookUp, shownName, wordsFor } from "../identity/lookUp";
import { folded, type Sender } from "../identity/senders";
import { isAboutWho, type WhoAnswer } from "../record/answers";
import type { Member } from "../record/classList";
import { nextEntry } from "../record/history";
import type { Said } from "./said";

export function whoItIs(who: string, word: string, lookUp: LookUp<Member>): Said {
  if (word === "") throw new Error("--is needs a student's id, login or name, or nobody");
  const [about, sender] = senderCalled(who, lookUp);
  const is = folded(word) === "nobody" ? "nobody" : studentCalled(word, about, sender, lookUp);
  const named = sender.uploads.filter(({ path }) => path && folded(path) === folded(who));
  const byPath = groupBy(named.length > 0 ? named : sender.uploads, ({ path }) => path);
  const answers = [...byPath].map(([path, uploads]) => ({
    ...nextEntry(saidOf(sender, about)),
    upload: uploads[0]!.id,
    is,
    path,
    only: is === "nobody" ? uploads.map(({ fingerprint }) => fingerprint) : undefined,
  }));
  const names = listed([...byPath.keys()].map((path) => path ?? sender.name));
  const sentence = (now: Member): string => {
    const rest = about.senders.length > 1 ? ` The other work of ${shownName(about)} stands.` : "";
    if (is === "nobody") return `Set aside the work under ${names}.${rest}`;
    const unchecked = now.key === undefined ? "" : ", whom export will look for in the gradebook";
    return `The work under ${names} is that of ${shownName(now)}${unchecked}.`;
  };
  return { about, answers, sentence };
}

/** Lists the answers so far about one of a student's senders. */
export function saidOf({ uploads }: Sender, { answers }: Member): WhoAnswer[] {
  return answers.filter(isAboutWho).filter(({ upload }) => uploads.some(({ id }) => id === upload));
}

/** An answer is about one folder or one LMS account, even if its student has other work. */
function senderCalled(who: string, lookUp: LookUp<Member>): [Member, Sender] {
  const isNamed = (sender: Sender): boolean => wordsFor(sender).map(folded).includes(folded(who));
  const isTheFolder = (sender: Sender): boolean => !sender.origin && isNamed(sender);
  const holders = lookUp.students.filter(({ senders }) => senders.some(isTheFolder));
  const about = holders.length === 1 ? holders[0]! : lookUp.student(who);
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
  about: Member,
  sender: Sender,
  lookUp: LookUp<Member>,
): WhoAnswer["is"] {
  const all = lookUp.matches(word);
  const isPlaced = (one: Member | Row): boolean =>
    !("senders" in one) || !(one.question || one.isAside || (one === about && !one.rows.length));
  const match = lookUp.onlyOne(word, all.filter(isPlaced)) ?? all.find((one) => one === about);
  if (!match) {
    // With no roster, export looks for the word in the gradebook.
    if (!lookUp.roster) return { key: word };
    throw new Error(
      `${quote(word)} is nobody on the roster or in the course; correct it, or add them to roster.csv`,
    );
  }
  if (!("senders" in match)) return { key: keyOf(match, lookUp.roster!) };
  const account = match.senders.find(({ origin }) => origin && origin.id === match.origin?.id);
  if (account && !match.isAnswered) return { upload: account.uploads[0]!.id, word };
  if (match.rows[0]) return { key: keyOf(match.rows[0], lookUp.roster!) };
  if (match.key) return { key: match.key };
  return { upload: (match === about ? sender : match).uploads[0]!.id, word };
}

function keyOf(row: Row, roster: Directory): string {
  const key = roster.keyFor(row);
  if (!key) throw new Error(`the roster has two rows for ${quote(row.name)}; give each an id`);
  return key;
}
