// What each address of the review shows or does, and what makes a form safe to send twice.

import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { classPage } from "./classPage";
import { ClassView, type Review } from "./classView";
import { draftPath, dropDrafts, readDrafts, replaceDraft } from "./drafts";
import { editedIn } from "./forms";
import { action, documentOf, h, type Html, type Page, studentLink } from "./html";
import { pairPage } from "./pairPage";
import { RULING } from "./rulingRoute";
import type { Context, Receipt, Route } from "./route";
import { STUDENT } from "./studentRoute";

/** An address, as in KIND/NAME?QUERY, and the form that was posted to it, if one was. */
export interface Request {
  readonly kind: string;
  readonly name: string;
  readonly query: URLSearchParams;
  readonly form?: URLSearchParams;
}

/** Undefined means that there is no such page. */
export type Reply =
  | { readonly page: Html; readonly status?: number }
  | { readonly goTo: string }
  | "done"
  | undefined;

/** What has come from one form, in one browser tab. */
interface Sent {
  edits: number;
  saved?: { readonly fields: string; readonly version: string; readonly goTo: string };
}

const ROUTES = new Map<string, Route>([
  ["student", STUDENT],
  ["fault", RULING],
]);

export class Site {
  private readonly view: ClassView;
  private readonly oneAtATime = pLimit(1);
  private readonly sent = new Map<string, Sent>();
  private readonly receipts = new Map<string, Receipt>();

  constructor(
    review: Review,
    private readonly root: string,
  ) {
    this.view = new ClassView(review);
  }

  answer(request: Request): Promise<Reply> {
    return this.oneAtATime(() => this.answerNow(request));
  }

  private async answerNow(request: Request): Promise<Reply> {
    const { kind, name, query, form } = request;
    const route = ROUTES.get(kind);
    // What was typed is kept first, so that it outlasts any refusal or fault.
    if (route && form && !form.has("do")) this.keepDraft(route, request, form);
    if (query.has("draft")) return "done";
    this.view.refresh();
    if (route && form) return this.post(route, request, form);
    if (route) {
      const draft = readDrafts(this.draftPath(request)).at(-1);
      return this.shown(route.show(this.context(request), draft && { form: draft }), query);
    }
    if (kind === "") return this.shown(classPage(this.root, this.view, query), query);
    if (kind === "pair")
      return this.shown(pairPage(this.root, this.view, name, query.get("with") ?? ""), query);
    if (kind !== "next") return undefined;
    const next = this.view.nextAfter(name);
    const goTo = next === undefined ? this.root : studentLink(this.root, next);
    return { goTo: query.size > 0 ? `${goTo}?${query}` : goTo };
  }

  private async post(route: Route, request: Request, form: URLSearchParams): Promise<Reply> {
    const context = this.context(request);
    if (form.get("do") === "discard") {
      dropDrafts(this.draftPath(request));
      return { goTo: `${this.root}${request.kind}/${encodeURIComponent(request.name)}` };
    }
    // A form that has been saved may come again, by a double click or after Back. Its own save is
    // then no news to it.
    const sent = this.sentFrom(form);
    const fields = `${form}`;
    if (sent.saved?.fields === fields && sent.saved.version === route.version(context)) {
      if (!form.has("do")) replaceDraft(this.draftPath(request), form);
      return { goTo: sent.saved.goTo };
    }
    const current = new URLSearchParams(form);
    if (sent.saved) current.set("seen", sent.saved.version);
    const outcome = await route.save(context, current);
    if (!outcome || !("receipt" in outcome)) return this.shown(outcome, request.query);

    if (!form.has("do")) replaceDraft(this.draftPath(request), form);
    // Back must not show a receipt that this save has made untrue.
    for (const [key, { address }] of this.receipts)
      if (address === outcome.receipt.address) this.receipts.delete(key);
    const key = randomUUID();
    this.receipts.set(key, outcome.receipt);
    sent.saved = { fields, version: outcome.version, goTo: `${outcome.goTo}?saved=${key}` };
    return { goTo: sent.saved.goTo };
  }

  /** Drafts can overtake one another, and the save itself, so only the newest is kept. */
  private keepDraft(route: Route, request: Request, form: URLSearchParams): void {
    const sent = this.sentFrom(form);
    const edits = Number(form.get("edits"));
    if (request.query.has("draft") && edits <= sent.edits) return;
    sent.edits = edits;
    const draft = new URLSearchParams(form);
    if (sent.saved) draft.set("seen", sent.saved.version);
    const isEdited = Object.keys(editedIn(form, route.typedIn(form))).length > 0;
    replaceDraft(this.draftPath(request), form, isEdited ? draft : undefined);
  }

  /** A form of one button is known by what it asks for. */
  private sentFrom(form: URLSearchParams): Sent {
    const page = form.has("do") ? `${form}` : form.get("page");
    if (!page) return { edits: 0 };
    if (!this.sent.has(page)) this.sent.set(page, { edits: 0 });
    return this.sent.get(page)!;
  }

  private draftPath({ kind, name }: Request): string {
    return draftPath(this.view.review.folder, `${kind}/${name}`);
  }

  private context({ name, query }: Request): Context {
    return { root: this.root, view: this.view, name, query };
  }

  private shown(page: Page | undefined, query: URLSearchParams): Reply {
    const receipt = this.receipts.get(query.get("saved") ?? "");
    return (
      page && {
        page: documentOf(this.root, page, receipt && receiptOf(receipt)),
        status: page.status,
      }
    );
  }
}

function receiptOf({ text, address, link, undo }: Receipt): Html {
  const undoButton = undo && action(address, "Undo", { do: "undo", id: undo });
  return h`<div class="receipt" role="status">
    <span>${text}</span><a href="${address}">${link}</a>${undoButton}</div>`;
}
