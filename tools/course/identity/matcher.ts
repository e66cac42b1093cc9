// Decides which student a sender is: by a person's answer, else the LMS's id, else the roster, else the
// folder's name. If none of those is exact, it asks a question.

import { groupBy, indexBy } from "../../lists";
import { systemOf } from "../../lms";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { WhoAnswer } from "../record/answers";
import { authorOf } from "../record/history";
import type { Directory } from "./directory";
import { byTimeSaved, normalizedName, type Sender } from "./senders";

/** Senders that resolve to the same Match object (compared by reference) are one student. */
export interface Match {
  /** Their row in the roster, or a team's rows. */
  readonly rows?: readonly Row[];
  /** The id or login that a person gave, in a course with no roster to look it up in. */
  readonly key?: string;
  /** Why a person must say whose work this is. */
  readonly question?: string;
  readonly isAside?: boolean;
}

/** What a browser or GitHub adds to the name of a second copy. */
export const SECOND_COPY = /(-\d| ?\([^()]*\))$/;

/** Lists the names and ids that can refer to a sender. */
export function namesOf({ name, origin, uploads }: Sender): string[] {
  if (!origin) return [name];
  return [name, origin.id!, `${name} (${origin.id})`, ...uploads.map((one) => one.name)];
}

export class Matcher {
  private readonly senderOf = new Map<string, Sender>();
  private readonly said: Map<Sender | undefined, WhoAnswer[]>;
  /** The senders that are not set aside. */
  private readonly present: Set<Sender>;
  private readonly accounts: Map<string, Sender[]>;
  private readonly folderNames: Set<string>;
  private readonly rowsOfAccount = new Map<Sender, readonly Row[]>();
  /** For a roster row with no linked account: an LMS account with a similar name, which might be the same student. */
  private readonly unlinked = new Map<Row, Sender>();
  private readonly owners = new Map<Row | Sender | string, Match>();

  constructor(
    senders: readonly Sender[],
    private readonly roster: Directory | undefined,
    private readonly rowsOfFolder: (name: string) => Row[],
    answers: readonly WhoAnswer[],
  ) {
    for (const sender of senders)
      for (const { id } of sender.uploads) this.senderOf.set(id, sender);
    this.said = groupBy(answers, ({ upload }) => this.senderOf.get(upload));
    const present = senders.filter((sender) => this.said.get(sender)?.[0]?.is !== "nobody");
    this.present = new Set(present);
    const accounts = present.filter((one) => one.origin);
    this.accounts = indexBy(accounts, (account) => namesOf(account).map(normalizedName));
    this.folderNames = new Set(present.map(({ name }) => normalizedName(name)));
    const unanswered = accounts.filter((account) => !this.isAnswered(account));
    if (roster) this.link(unanswered, roster);
  }

  /** Tells whether a person has said that a sender's work is someone else's, or nobody's. */
  isAnswered(sender: Sender): boolean {
    const isOwn = ({ is }: WhoAnswer): boolean =>
      is !== "nobody" && "upload" in is && this.senderOf.get(is.upload) === sender;
    return !(this.said.get(sender) ?? []).every(isOwn);
  }

  ownWord(sender: Sender): string | undefined {
    const is = this.said.get(sender)?.[0]?.is;
    return is && is !== "nobody" && "upload" in is && !this.isAnswered(sender)
      ? is.word
      : undefined;
  }

  /** `before` lists the senders already visited while following answers, to detect a cycle. */
  of(sender: Sender, before: readonly Sender[] = []): Match {
    const answers = this.said.get(sender) ?? [];
    const [is, rival] = new Map(
      answers.map(({ is }) => [JSON.stringify(is, ["upload", "key"]), is]),
    ).values();
    if (rival)
      return this.ask(sender, `two answers clash, by ${answers.map(authorOf).join(" and by ")}`);
    if (is === "nobody") return this.owner(sender, { isAside: true });
    if (!is) return this.byKey(sender, before);
    if ("key" in is) return this.withKey(sender, is.key, before);
    const other = this.senderOf.get(is.upload);
    if (!other || !this.present.has(other))
      return this.ask(
        sender,
        "it was given to a student whose own work has since been set aside or removed",
      );
    const circle = [...before, sender].slice([...before, sender].indexOf(other));
    if (!circle.includes(other)) return this.of(other, [...before, sender]);
    // If the answers form a cycle (A is B, and B is A), treat these senders as one student.
    return this.byId(circle.toSorted((a, b) => byTimeSaved(a.uploads[0]!, b.uploads[0]!))[0]!);
  }

  /** Links LMS accounts to roster rows. If two accounts in one LMS fit the same row, neither is linked. */
  private link(accounts: readonly Sender[], roster: Directory): void {
    const claims = accounts.map((account) => {
      const found = roster.rowsForAccount(account.origin!);
      return { account, rows: typeof found === "string" ? [] : found };
    });
    const rivals = indexBy(claims, ({ rows }) => rows);
    for (const { account, rows } of claims) {
      const { system, name, id } = account.origin!;
      const isRival = (other: { account: Sender }): boolean =>
        other.account !== account && other.account.origin!.system === system;
      if (rows.length > 0 && !rivals.get(rows[0]!)!.some(isRival)) {
        this.rowsOfAccount.set(account, rows);
      } else if (roster.table.system !== system || !roster.table.find) {
        const byId = systemOf(account.origin)?.joinsNames ? roster.rowsWithKey(id!) : [];
        for (const row of [...rows, ...byId, ...roster.rowsWithLettersOf(name)])
          this.unlinked.set(row, account);
      }
    }
    for (const row of [...this.rowsOfAccount.values()].flat()) this.unlinked.delete(row);
  }

  private byId(sender: Sender): Match {
    const rows = this.rowsOfAccount.get(sender) ?? [];
    return this.owner(rows.length === 1 ? rows[0]! : sender, { rows });
  }

  private byKey(sender: Sender, before: readonly Sender[]): Match {
    if (sender.origin) return this.byId(sender);
    const { name } = sender.uploads[0]!;
    const rows = this.rowsOfFolder(name);
    const accounts = sender.hasNamesake ? [] : this.accountsNamed(name, sender, before);
    const [owner, other] = new Set([...rows.map((row) => this.ofRow(row)), ...accounts]);
    if (other) return this.ask(sender, "its name fits more than one student");
    const account = rows[0] && this.unlinked.get(rows[0]);
    if (account) {
      const { system, name, id } = account.origin!;
      return this.ask(
        sender,
        `the roster does not say whether it is from ${system}'s ${name} (${id})`,
      );
    }
    if (owner) return owner;
    if (this.roster) return this.ask(sender, "its name fits nobody on the roster");
    if (sender.hasNamesake) return this.ask(sender, "other work came under the same name");
    const first = name.replace(SECOND_COPY, "");
    if (first !== name && this.folderNames.has(normalizedName(first)))
      return this.ask(sender, `it may be a second copy of the work of ${first}`);
    return this.owner(normalizedName(name), {});
  }

  /** A person answered with an id or login, so look the student up as if the folder had that name. */
  private withKey(sender: Sender, key: string, before: readonly Sender[]): Match {
    const rows = this.roster?.rowsCalled(key) ?? [];
    const [owner, other] =
      rows.length > 0
        ? rows.map((row) => this.ofRow(row))
        : this.accountsNamed(key, sender, before);
    if (other || (!owner && this.roster))
      return this.ask(sender, `the earlier answer, ${key}, no longer fits exactly one student`);
    return owner ?? Object.assign(this.owner(normalizedName(key), {}), { key });
  }

  /** Finds the LMS accounts with this name or id. With a roster, a bare number must be on the roster to count. */
  private accountsNamed(name: string, asker: Sender, before: readonly Sender[]): Match[] {
    const accounts = (this.accounts.get(normalizedName(name)) ?? []).filter(
      (one) => one !== asker && !before.includes(one) && !(this.roster && /^\d+$/.test(name)),
    );
    return [...new Set(accounts.map((account) => this.of(account, [...before, asker])))];
  }

  private ofRow(row: Row): Match {
    return this.owner(row, { rows: [row] });
  }

  private ask(sender: Sender, question: string): Match {
    return this.owner(sender, { question });
  }

  private owner(key: Row | Sender | string, facts: Match): Match {
    if (!this.owners.has(key)) this.owners.set(key, facts);
    return this.owners.get(key)!;
  }
}
