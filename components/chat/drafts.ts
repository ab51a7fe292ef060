import { create } from "zustand";
import type { Message, Priority, Severity } from "@/lib/contract";
import { type Extras, NO_EXTRAS } from "./extras";

export interface Draft {
  text: string;
  replyTo: Message | null;
  /** `job` is a request that is tracked on the board. */
  type: "request" | "question" | "notification" | "command" | "job";
  priority: Priority;
  severity: Severity;
  extras: Extras;
  /** Stays the same until the draft changes, so that sending again after a lost answer cannot send twice. */
  idempotencyKey: string;
}

export const EMPTY_DRAFT: Draft = {
  text: "",
  replyTo: null,
  type: "request",
  priority: "normal",
  severity: "info",
  extras: NO_EXTRAS,
  idempotencyKey: "",
};

/** What is being written to each office, agent and thread, by its id. It outlasts a change of page. */
export const useDrafts = create<Record<string, Draft>>(() => ({}));

export function editDraft(key: string, change: Partial<Draft>): void {
  const idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
  useDrafts.setState((drafts) => ({ [key]: { ...(drafts[key] ?? EMPTY_DRAFT), ...change, idempotencyKey } }));
}

/** Clears what was sent, and keeps whatever was typed while it was on its way. */
export function settleDraft(key: string, sent: Draft): void {
  const { text } = useDrafts.getState()[key] ?? EMPTY_DRAFT;
  editDraft(key, { ...EMPTY_DRAFT, text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text });
}
