import type { OfficeClient } from "@/lib/client";
import { type AttentionItem, type AttentionKind, CrewfloorError, LIMITS, type ListedItem } from "@/lib/contract";
import { allOf } from "../client/all-of";

const SHORT = 8;
const SHORTEST = 4;
const NAMED = 5;

/** Ids of version 7 begin with their time, so those of one minute share a prefix, and only their ends tell them apart. */
export function shortId({ id }: Pick<AttentionItem, "id">): string {
  return id.charAt(14) === "7" ? id.slice(-SHORT) : id.slice(0, SHORT);
}

export function listItems(office: OfficeClient, kind?: string): Promise<ListedItem[]> {
  const only = kind?.replace(/[- ]/, "_") as AttentionKind | undefined;
  return allOf(office.listAttention({ kind: only, order: "pressing", limit: LIMITS.page }));
}

/** The items of the one subject that `typed` names. A subject can be two, such as a question that is also urgent. */
export async function findItems(office: OfficeClient, typed: string, kind?: string): Promise<ListedItem[]> {
  const start = typed.trim().toLowerCase();
  // A job's number would otherwise be the start of some other item's id.
  if (start.length < SHORTEST) {
    const remedy = `Give ${SHORTEST} or more characters of an id from "crewfloor needs"`;
    throw new CrewfloorError(
      "invalid_request",
      `"${typed}" is too short. ${remedy}, or use "crewfloor job" for a job's number.`,
    );
  }
  const items = await listItems(office, kind);
  const found = items.filter((item) => item.id.startsWith(start) || shortId(item).startsWith(start));
  const ids = [...new Set(found.map(({ id }) => id))];
  if (ids.length === 1) return found;
  if (ids.length === 0) {
    const cause = `Nothing that needs you has the id "${typed}". It may have been settled`;
    throw new CrewfloorError("not_found", `${cause}; "crewfloor needs" lists what is open.`);
  }
  const some = `${ids.slice(0, NAMED).join(", ")}${ids.length > NAMED ? ", …" : ""}`;
  throw new CrewfloorError(
    "invalid_request",
    `"${typed}" begins the ids of ${ids.length} items (${some}). Give more of it.`,
  );
}
