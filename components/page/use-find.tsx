import { type ReactNode, useState } from "react";
import { SearchBox } from "@/components/ui/search-box";
import { plural } from "@/lib/dashboard/format";
import { hasWords } from "@/lib/dashboard/text-search";

const AT_A_GLANCE = 5;

interface Options<Item> {
  /** One item, as in "3 of 40 partners". */
  noun: string;
  placeholder?: string;
  /** All that an item can be found by. */
  textOf(item: Item): (string | null | undefined)[];
}

export interface Found<Item> {
  found: Item[];
  /** The box to type in, with the count. It shows only when there are too many to take in at a glance. */
  box: ReactNode;
}

/** Narrows a list that has been read whole to the items that have every word typed. */
export function useFind<Item>(items: Item[], { noun, placeholder, textOf }: Options<Item>): Found<Item> {
  const [typed, setTyped] = useState("");
  const found = items.filter((item) => hasWords(textOf(item).join(" "), typed));
  const box = (items.length > AT_A_GLANCE || typed) && (
    <search className="flex items-center gap-3">
      <SearchBox
        label={`Find ${noun}s`}
        placeholder={placeholder}
        value={typed}
        onChange={setTyped}
        className="min-w-0 flex-1"
      />
      <p aria-live="polite" className="shrink-0 text-muted text-xs tabular-nums">
        {typed && `${found.length.toLocaleString("en")} of `}
        {plural(items.length, noun)}
      </p>
    </search>
  );
  return { found, box };
}
