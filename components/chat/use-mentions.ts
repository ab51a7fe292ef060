import { type KeyboardEvent, type RefObject, useState } from "react";
import { flushSync } from "react-dom";
import { type Agent, handleKey } from "@/lib/contract";

const MAX_OFFERED = 6;

export interface Mentions {
  offered: Agent[];
  active: number;
  choose(member: Agent): void;
  /** Call it whenever the text or the caret may have moved. */
  track(): void;
  close(): void;
  /** Whether the key was the list's. */
  handleKey(event: KeyboardEvent): boolean;
}

/** Completes the `@handle` that is being typed at the caret. */
export function useMentions(
  input: RefObject<HTMLTextAreaElement | null>,
  members: Agent[],
  setText: (text: string) => void,
): Mentions {
  const [typed, setTyped] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const offered = typed === null ? [] : matching(members, handleKey(typed));

  function track(): void {
    const before = input.current?.value.slice(0, input.current.selectionStart) ?? "";
    const next = /(?:^|\s)@([^\s@]*)$/.exec(before)?.[1] ?? null;
    if (next !== typed) setActive(0);
    setTyped(next);
  }

  function choose({ handle }: Agent): void {
    const box = input.current;
    if (!box || typed === null) return;
    const head = `${box.value.slice(0, box.selectionStart - typed.length)}${handle} `;
    flushSync(() => setText(head + box.value.slice(box.selectionStart).replace(/^\S* ?/, "")));
    box.setSelectionRange(head.length, head.length);
    setTyped(null);
  }

  function onKey(event: KeyboardEvent): boolean {
    const current = offered[active];
    if (!current || event.shiftKey) return false;
    if (event.key === "ArrowDown") setActive((active + 1) % offered.length);
    else if (event.key === "ArrowUp") setActive((active + offered.length - 1) % offered.length);
    else if (event.key === "Enter" || event.key === "Tab") choose(current);
    else if (event.key === "Escape") setTyped(null);
    else return false;
    event.preventDefault();
    return true;
  }

  return { offered, active, choose, track, close: () => setTyped(null), handleKey: onKey };
}

function matching(members: Agent[], key: string): Agent[] {
  const rank = ({ handle }: Agent): number => (handleKey(handle) === key ? -1 : handleKey(handle).indexOf(key));
  return members
    .filter(({ handle }) => handleKey(handle).includes(key))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_OFFERED);
}
