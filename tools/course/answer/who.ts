// Reads a person's answer to "Whose work is this?"

import { quote } from "../../../internal/errors";
import { listed } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Directory } from "../identity/directory";
import { type LookUp, shownName, wordsFor } from "../identity/lookUp";
import { folded, type Sender, type Sent } from "../identity/senders";
import { isAboutWho, type WhoAnswer } from "../record/answers";
import type { Member } from "../record/classList";
import { nextEntry } from "../record/history";
import type { Said } from "./said";

export function whoItIs(who: string, word: string, lookUp: LookUp<Member>): Said {
  if (word === "") throw new Error("--is needs a student's id, login or name, or nobody");
  const isNobody = folded(word) === "nobody";
  const [about, senders] = sendersCalled(who, isNobody, lookUp);
  const is = isNobody ? "nobody" : studentCalled(word, about, senders[0]!, lookUp);
  const pinned = (sender: Sender): Sent | undefined =>
    sender.uploads.find(({ path, name }) => path && path !== name && folded(path) === folded(who));
  const answers = senders.map((sender) => ({
    ...nextEntry(saidOf(sender, about)),
    upload: (pinned(sender) ?? sender.uploads[0]!).id,
    is,
    path: pinned(sender)?.path,
  }));
  const names = listed([...new Set(senders.map((one) => pinned(one)?.path ?? one.name))]);
  const sentence = (now: Member): string => {
    const rest =
      senders.length < about.senders.length ? ` The other work of ${shownName(about)} stands.` : "";
    if (isNobody) return `Set aside the work under ${names}, now and in later downloads.${rest}`;
    const unchecked = now.key === undefined ? "" : ", whom export will look for in the gradebook";
    return `The work under ${names} is that of ${shownName(now)}${unchecked}.`;
  };
  return { about, answers, sentence };
}

/** Lists the answers so far about one of a student's senders. */
export function saidOf({ uploads }: Sender, { answers }: Member): WhoAnswer[] {
  return answers.filter(isAboutWho).filter(({ upload }) => uploads.some(({ id }) => id === upload));
}

/** A folder's name means that folder alone. But a student is set aside whole. */
function sendersCalled(
  who: string,
  isNobody: boolean,
  lookUp: LookUp<Member>,
): [Member, readonly Sender[]] {
  const isNamed = (sender: Sender): boolean => wordsFor(sender).map(folded).includes(folded(who));
  const isTheFolder = (sender: Sender): boolean => !sender.origin && isNamed(sender);
  const holders = lookUp.students.filter(({ senders }) => senders.some(isTheFolder));
  const about = holders.length === 1 ? holders[0]! : lookUp.student(who);
  const accounts = about.senders.filter((sender) => sender.origin && isNamed(sender));
  if (isNobody && (accounts.length > 0 || folded(who) === folded(shownName(about))))
    return [about, about.senders];
  const choices = [about.senders.filter(isTheFolder), accounts, about.senders];
  return [about, choices.find((some) => some.length > 0)!];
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
