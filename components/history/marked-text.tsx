import type { ReactNode } from "react";
import { snippetOf } from "./search-snippet";

/** The part of a text that a search found, with the match marked. */
export function MarkedText({ text, wanted, lead }: { text: string; wanted: string; lead?: number }): ReactNode {
  const { before, match, after } = snippetOf(text, wanted, lead);
  return (
    <>
      {before}
      {match && <mark className="rounded-sm bg-warn-soft font-medium text-ink">{match}</mark>}
      {after}
    </>
  );
}
