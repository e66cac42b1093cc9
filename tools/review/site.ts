// Routes each address of the review. Posting a form always redirects to a page that is safe to reload, and
// posting it twice saves it once.

import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { OutOfDateForm } from "../course/decide";
import { CLASS } from "./classPage";
import { listAddress } from "./classRows";
import { ClassView, type Review } from "./classView";
import { Drafts, takesPlaceOf } from "./drafts";
import { editedIn, otherDraft, type Unsaved } from "./forms";
import { action, documentOf, h, type Html, type HtmlPart, type Page, studentLink } from "./html";
import { pairPage } from "./pairPage";
import type { Context, Preview, Receipt, Route } from "./route";
import { RULING } from "./rulingPage";
import { STUDENT } from "./studentPage";

/** An address, as in [list/LIST/]KIND/NAME?QUERY, and the form that was posted to it, if one was. */
export interface Request {
  /** The query by which the class page was filtered and sorted. */
  readonly list: string;
  readonly kind: string;
  readonly name: string;
  readonly query: URLSearchParams;
  readonly form?: URLSearchParams;
}

/** Undefined means that there is no such page. */
export type SiteResponse =
  | { readonly page: Html; readonly status?: number }
  | { readonly goTo: string }
  | { readonly preview?: Preview }
  | undefined;

/** The result of a posted form, which is shown on the page that it redirects to. */
interface Outcome {
  readonly page: string;
  readonly receipt?: Receipt;
  readonly refused?: Unsaved & { readonly status: number };
}

const ROUTES = new Map<string, Route>([
  ["", CLASS],
  ["student", STUDENT],
  ["fault", RULING],
]);

export class Site {
  private readonly view: ClassView;
  private readonly oneAtATime = pLimit(1);
  private readonly outcomes = new Map<string, Outcome>();
  /** The redirect for each form already saved, so that sending it twice saves it once. */
  private readonly saved = new Map<string, string>();
  /** The last edit number seen from each window on each page, so that a draft that arrives late is ignored. */
  private readonly edits = new Map<string, number>();
  private readonly started = Date.now();

  constructor(
    review: Review,
    private readonly home: string,
  ) {
    this.view = new ClassView(review);
  }

  answer(request: Request): Promise<SiteResponse> {
    return this.oneAtATime(() => this.answerNow(request));
  }

  private async answerNow(request: Request): Promise<SiteResponse> {
    const { list, kind, name, query, form } = request;
    const route = ROUTES.get(kind);
    if (route && form) return this.post(route, request, form);
    this.view.refresh();
    if (route) return this.show(route, request);
    const { root } = this.context(request);
    if (kind === "pair")
      return this.reply(root, pairPage(root, this.view, name, query.get("with") ?? ""));
    if (kind !== "next") return undefined;
    const next = this.view.nextAfter(name, list);
    const goTo = next === undefined ? root : studentLink(root, next);
    return { goTo: query.size > 0 ? `${goTo}?${query}` : goTo };
  }

  private show(route: Route, request: Request): SiteResponse {
    const context = this.context(request);
    const { receipt, refused } = this.outcomes.get(request.query.get("after") ?? "") ?? {};
    const drafts = this.draftsOf(request).all();
    const named = drafts.find((draft) => draft.get("window") === request.query.get("typed"));
    // After a restart every window has a new id, so a draft from before it goes to the first window that
    // opens its page.
    const older = drafts.findLast((draft) => Number(draft.get("typedAt")) < this.started);
    const form = refused?.form ?? named ?? older;
    const page = route.show(context, form || refused ? { ...refused, form } : undefined);
    const others = drafts
      .filter((draft) => draft.get("window") !== form?.get("window"))
      .map((draft) => otherDraft(draft, route.typedIn(draft)));
    const above = [receipt && receiptOf(receipt), others];
    return this.reply(context.root, page && { status: refused?.status, ...page }, above);
  }

  private async post(route: Route, request: Request, form: URLSearchParams): Promise<SiteResponse> {
    const { root } = this.context(request);
    const { kind, name, query } = request;
    const address = kind ? `${root}${kind}/${encodeURIComponent(name)}` : root;
    const page = `${kind}/${name}`;
    if (form.get("do") === "discard") {
      this.replaceDraft(request, form);
      this.forgetOutcomes(page);
      return { goTo: address };
    }
    const isTyped = !form.has("do");
    const draft = Object.keys(editedIn(form, route.typedIn(form))).length > 0 ? form : undefined;
    if (query.has("draft")) {
      const last = this.edits.get(`${page} ${form.get("window")}`) ?? 0;
      if (Number(form.get("edits")) > last) this.replaceDraft(request, form, draft);
      return { preview: route.preview?.(this.context(request), form) };
    }
    const sent = `${address} ${form}`;
    if (this.saved.has(sent)) return { goTo: this.saved.get(sent)! };
    // Save the draft first, so that what was typed survives any refusal or error.
    if (isTyped) this.replaceDraft(request, form, draft);

    try {
      this.view.refresh();
      const done = await route.save(this.context(request), form);
      if (!done) return undefined;
      if (isTyped) this.replaceDraft(request, form);
      this.forgetOutcomes(page);
      this.saved.set(sent, this.leadTo(done.goTo, { page, receipt: done.receipt }));
      return { goTo: this.saved.get(sent)! };
    } catch (error) {
      const status = error instanceof OutOfDateForm ? 409 : 400;
      const refused = {
        form: isTyped ? form : undefined,
        refusal: (error as Error).message,
        status,
      };
      return { goTo: this.leadTo(address, { page, refused }) };
    }
  }

  private leadTo(address: string, outcome: Outcome): string {
    const key = randomUUID();
    this.outcomes.set(key, outcome);
    return `${address}?after=${key}`;
  }

  /** Forgets a page's old receipts and refusals, so that the Back button does not show one that is no longer true. */
  private forgetOutcomes(page: string): void {
    for (const [key, earlier] of this.outcomes)
      if (earlier.page === page) this.outcomes.delete(key);
  }

  /** Ends the draft of the window that sent a form, and keeps any new one in its place. */
  private replaceDraft(request: Request, form: URLSearchParams, draft?: URLSearchParams): void {
    this.edits.set(
      `${request.kind}/${request.name} ${form.get("window")}`,
      Number(form.get("edits")),
    );
    const kept = draft && new URLSearchParams([...draft, ["typedAt", `${Date.now()}`]]);
    this.draftsOf(request).replace((earlier) => takesPlaceOf(form, earlier), kept);
  }

  private draftsOf({ kind, name }: Request): Drafts {
    return new Drafts(this.view.review.folder, `${kind}/${name}`);
  }

  /** The class page of a list is filtered and sorted as that list was. */
  private context({ list, kind, name, query }: Request): Context {
    const { home, view } = this;
    const own = kind === "" && list ? new URLSearchParams(list) : query;
    return { home, root: listAddress(home, list), view, name, query: own };
  }

  private reply(root: string, page: Page | undefined, above?: HtmlPart): SiteResponse {
    return page && { page: documentOf(root, page, above), status: page.status };
  }
}

function receiptOf({ text, address, link, undo }: Receipt): Html {
  const undoButton = undo && action(address, "Undo", { do: "undo", id: undo });
  return h`<div class="receipt" role="status">
    <span>${text}</span>${link && h`<a href="${address}">${link}</a>`}${undoButton}</div>`;
}
