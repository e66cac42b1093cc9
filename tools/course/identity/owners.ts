// Who owns each sender's work: by a person's answer, else the LMS's id, else the roster, else a
// folder's name. Anything less is a question.

import { groupBy, indexBy } from "../../lists";
import { systemOf } from "../../lms";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { WhoAnswer } from "../record/answers";
import { authorOf } from "../record/history";
import type { Directory } from "./directory";
import { bySaving, folded, type Sender } from "./senders";

/** Senders that have the very same owner are one student. */
export interface Owner {
  /** Their row in the roster, or a team's rows. */
  readonly rows?: readonly Row[];
  /** The key that a person has said is theirs, where no roster has it. */
  readonly key?: string;
  /** Why a person must say whose work this is. */
  readonly question?: string;
  readonly isAside?: boolean;
}

/** What a browser or GitHub adds to the name of a second copy. */
export const SECOND_COPY = /(-\d| ?\([^()]*\))$/;

/** Lists the names by which a plain folder, or a person, may mean a sender. */
export function namesOf({ name, origin, uploads }: Sender): string[] {
  if (!origin) return [name];
  return [name, origin.id!, `${name} (${origin.id})`, ...uploads.map((one) => one.name)];
}

export class Owners {
  private readonly senderOf = new Map<string, Sender>();
  private readonly said: Map<Sender | undefined, WhoAnswer[]>;
  /** Those that are not set aside. */
  private readonly present: Set<Sender>;
  private readonly accounts: Map<string, Sender[]>;
  private readonly folderNames: Set<string>;
  private readonly rowsOfAccount = new Map<Sender, readonly Row[]>();
  /** The accounts that may be a row's, though nothing exact says so. */
  private readonly unlinked = new Map<Row, Sender>();
  private readonly owners = new Map<Row | Sender | string, Owner>();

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
    this.accounts = indexBy(accounts, (account) => namesOf(account).map(folded));
    this.folderNames = new Set(present.map(({ name }) => folded(name)));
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

  /** `before` holds the senders whose answers have led to this one. */
  of(sender: Sender, before: readonly Sender[] = []): Owner {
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
      return this.ask(sender, "the student whom a person named is no longer in the course");
    const circle = [...before, sender].slice([...before, sender].indexOf(other));
    if (!circle.includes(other)) return this.of(other, [...before, sender]);
    // An answer that leads back to itself makes a student of their own.
    return this.byId(circle.toSorted((a, b) => bySaving(a.uploads[0]!, b.uploads[0]!))[0]!);
  }

  /** Two ids in one LMS are two students, so neither gets a row that both fit. */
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

  private byId(sender: Sender): Owner {
    const rows = this.rowsOfAccount.get(sender) ?? [];
    return this.owner(rows.length === 1 ? rows[0]! : sender, { rows });
  }

  private byKey(sender: Sender, before: readonly Sender[]): Owner {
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
    if (first !== name && this.folderNames.has(folded(first)))
      return this.ask(sender, `it may be a second copy of the work of ${first}`);
    return this.owner(folded(name), {});
  }

  /** An answer with a key makes the work that of a folder of that name. */
  private withKey(sender: Sender, key: string, before: readonly Sender[]): Owner {
    const rows = this.roster?.rowsCalled(key) ?? [];
    const [owner, other] =
      rows.length > 0
        ? rows.map((row) => this.ofRow(row))
        : this.accountsNamed(key, sender, before);
    if (other || (!owner && this.roster))
      return this.ask(sender, `a person answered ${key}, which no longer fits exactly one student`);
    return owner ?? Object.assign(this.owner(folded(key), {}), { key });
  }

  /** With a roster, a number that it does not have is not taken for an LMS's id. */
  private accountsNamed(name: string, asker: Sender, before: readonly Sender[]): Owner[] {
    const accounts = (this.accounts.get(folded(name)) ?? []).filter(
      (one) => one !== asker && !before.includes(one) && !(this.roster && /^\d+$/.test(name)),
    );
    return [...new Set(accounts.map((account) => this.of(account, [...before, asker])))];
  }

  private ofRow(row: Row): Owner {
    return this.owner(row, { rows: [row] });
  }

  private ask(sender: Sender, question: string): Owner {
    return this.owner(sender, { question });
  }

  private owner(key: Row | Sender | string, facts: Owner): Owner {
    if (!this.owners.has(key)) this.owners.set(key, facts);
    return this.owners.get(key)!;
  }
}
