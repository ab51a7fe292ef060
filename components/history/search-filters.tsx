import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { EnumOptions, MemberOptions } from "@/components/page/options";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { LIMITS, MessageType, Priority } from "@/lib/contract";
import { setUrlParams } from "@/lib/dashboard/use-url-state";

const CHOICES: { name: string; label: string; any: string; options: ReactNode }[] = [
  { name: "from", label: "Sender", any: "From anyone", options: <MemberOptions /> },
  { name: "to", label: "Recipient", any: "To anyone", options: <MemberOptions /> },
  { name: "message_type", label: "Type", any: "Any type", options: <EnumOptions of={MessageType.options} /> },
  { name: "priority", label: "Priority", any: "Any priority", options: <EnumOptions of={Priority.options} /> },
  { name: "open", label: "State", any: "Any state", options: <option value="true">Unanswered</option> },
];

/** The names in the page's URL, which are the API's own. The last few have no control, and come from a link. */
export const SEARCH_FILTERS: string[] = ["q", ...CHOICES.map(({ name }) => name), "topic", "correlation_id", "since"];

const TYPING_PAUSE_MS = 250;

export function SearchFilters({ filters }: { filters: Record<string, string> }): ReactNode {
  // Null unless someone is typing, so that the box otherwise follows the URL.
  const [typed, setTyped] = useState<string | null>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pause.current), []);
  if (typed === (filters.q ?? "")) setTyped(null);

  function type(text: string): void {
    setTyped(text);
    clearTimeout(pause.current);
    pause.current = setTimeout(() => setUrlParams({ q: text }), TYPING_PAUSE_MS);
  }

  function clear(): void {
    type("");
    setUrlParams(Object.fromEntries(SEARCH_FILTERS.map((name) => [name, null])));
  }

  return (
    <search className="flex flex-wrap gap-2">
      <div className="relative min-w-56 flex-1 max-lg:basis-full">
        <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto size-3.5 text-muted" />
        <Input
          type="search"
          aria-label="Search messages"
          placeholder="Search every message"
          maxLength={LIMITS.titleCharacters}
          value={typed ?? filters.q ?? ""}
          onChange={({ target }) => type(target.value)}
          className="pl-8"
        />
      </div>
      {CHOICES.map(({ name, label, any, options }) => (
        <Select
          key={name}
          aria-label={label}
          value={filters[name] ?? ""}
          onChange={({ target }) => setUrlParams({ [name]: target.value })}
          className="w-31 text-xs max-lg:w-28 max-lg:grow"
        >
          <option value="">{any}</option>
          {options}
        </Select>
      ))}
      {Object.keys(filters).length > 0 && (
        <Button variant="ghost" onClick={clear}>
          Clear
        </Button>
      )}
    </search>
  );
}
