import type { AttentionItem, AttentionKind, Job } from "@/lib/contract";
import { ageColumn } from "../output/age";
import type { Column } from "../output/table";
import type { Style } from "../terminal";
import { ACTIONS } from "./actions";
import { shortId } from "./find-items";

const STYLES: Partial<Record<AttentionKind, Style>> = {
  review: "green",
  urgent: "red",
  loop: "red",
  agent_error: "red",
  dead_letter: "red",
};

/** An item that is one of `jobs` shows its number, which `crewfloor job` takes. */
export function itemColumns(jobs: Pick<Job, "id" | "number">[]): Column<AttentionItem>[] {
  const numbers = new Map(jobs.map(({ id, number }) => [id, number]));
  return [
    { header: "Id", text: shortId, style: () => "cyan" },
    { header: "Kind", text: ({ kind }) => kind, style: ({ kind }) => STYLES[kind] ?? "yellow" },
    {
      header: "What",
      text: ({ id, title }) => (numbers.has(id) ? `#${numbers.get(id)} ${title}` : title),
      narrow: "shorten",
    },
    ageColumn("Age", ({ created_at }) => created_at),
    { header: "Actions", text: ({ kind }) => Object.keys(ACTIONS[kind]).join(" "), style: () => "dim", narrow: "drop" },
  ];
}

/** An item for `--json`, with what `decide` takes. */
export function withActions<Item extends AttentionItem>(item: Item): Item & { short_id: string; actions: string[] } {
  return { ...item, short_id: shortId(item), actions: Object.keys(ACTIONS[item.kind]) };
}
