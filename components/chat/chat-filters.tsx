import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Select } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import { LIMITS, MESSAGE_TYPES, PRIORITIES } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import type { LogFilters } from "@/lib/dashboard/message-log";
import { useMembers } from "@/lib/dashboard/office-context";
import { setUrlParams } from "@/lib/dashboard/use-url-state";

const TYPING_PAUSE_MS = 250;

/** The filters in the URL. A type or a priority that does not exist is ignored. */
export function useLogFilters(): LogFilters {
  const params = useSearchParams();
  const [from, to, type, priority, q] = ["from", "to", "type", "priority", "q"].map(
    (name) => params.get(name)?.trim() || undefined,
  );
  return useMemo(
    () => ({
      from,
      to,
      q,
      message_type: MESSAGE_TYPES.find((known) => known === type),
      priority: PRIORITIES.find((known) => known === priority),
    }),
    [from, to, type, priority, q],
  );
}

export function clearLogFilters(): void {
  setUrlParams({ from: null, to: null, type: null, priority: null, q: null });
}

export function ChatFilters({ filters }: { filters: LogFilters }): ReactNode {
  const handles = useMembers().map(({ handle }) => handle);
  const [search, setSearch] = useState(filters.q ?? "");

  useEffect(() => {
    const timer = setTimeout(() => setUrlParams({ q: search }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);

  return (
    <div className="grid grid-cols-2 gap-1.5 px-4 pb-3">
      <SearchBox
        label="Search the log"
        value={search}
        onChange={(typed) => setSearch(typed.slice(0, LIMITS.titleCharacters))}
        className="col-span-2"
      />
      <Filter
        name="from"
        any="From anyone"
        value={filters.from}
        options={handles}
        label={(handle) => `From ${handle}`}
      />
      <Filter name="to" any="To anyone" value={filters.to} options={handles} label={(handle) => `To ${handle}`} />
      <Filter name="type" any="Any type" value={filters.message_type} options={MESSAGE_TYPES} label={sentenceCase} />
      <Filter name="priority" any="Any priority" value={filters.priority} options={PRIORITIES} label={sentenceCase} />
    </div>
  );
}

interface FilterProps {
  name: string;
  any: string;
  value: string | undefined;
  options: readonly string[];
  label(option: string): string;
}

function Filter({ name, any, value = "", options, label }: FilterProps): ReactNode {
  return (
    <Select
      aria-label={`Filter by ${name}`}
      value={value}
      onChange={(event) => setUrlParams({ [name]: event.target.value })}
      className="h-7 text-xs"
    >
      {[...new Set(["", ...options, value])].map((option) => (
        <option key={option} value={option}>
          {option ? label(option) : any}
        </option>
      ))}
    </Select>
  );
}
