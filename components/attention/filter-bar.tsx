import type { ReactNode } from "react";
import { MemberOptions } from "@/components/page/options";
import { Select } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import { ATTENTION_KINDS, type AttentionPage, LIMITS } from "@/lib/contract";
import { CARDS } from "./cards";
import type { Filters } from "./filters";

interface Props {
  filters: Filters;
  counts: AttentionPage["counts"];
  onChange(filters: Filters): void;
}

export function FilterBar({ filters, counts, onChange }: Props): ReactNode {
  const kinds = ATTENTION_KINDS.filter((kind) => counts[kind] || kind === filters.kind);
  return (
    <div className="flex gap-1.5 pt-0.5">
      <SearchBox
        label="Search what needs you"
        placeholder="Search"
        value={filters.q ?? ""}
        onChange={(typed) => onChange({ ...filters, q: typed.slice(0, LIMITS.titleCharacters) || undefined })}
        className="min-w-0 flex-[4]"
      />
      <Select
        aria-label="Show one kind"
        className="flex-[3] text-xs"
        value={filters.kind ?? ""}
        onChange={({ target }) => onChange({ ...filters, kind: kinds.find((kind) => kind === target.value) })}
      >
        <option value="">Any kind</option>
        {kinds.map((kind) => (
          <option key={kind} value={kind}>
            {`${CARDS[kind].label} (${counts[kind] ?? 0})`}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Show what concerns"
        className="flex-[3] text-xs"
        value={filters.agent ?? ""}
        onChange={({ target }) => onChange({ ...filters, agent: target.value || undefined })}
      >
        <option value="">Anyone</option>
        <MemberOptions />
      </Select>
    </div>
  );
}
