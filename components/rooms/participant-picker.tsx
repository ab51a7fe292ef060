import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { canWork } from "@/components/page/options";
import { usePartnerAgents } from "@/components/page/partner-agents";
import { AgentChip } from "@/components/ui/avatar";
import { Input } from "@/components/ui/field";
import { useMembers } from "@/lib/dashboard/office-context";

interface Props {
  /** Addresses, in the order in which they were chosen. */
  chosen: string[];
  onChange(chosen: string[]): void;
}

/** With more than this many to choose from, a box narrows them. */
const AT_A_GLANCE = 16;

export function ParticipantPicker({ chosen, onChange }: Props): ReactNode {
  const everyone = [...useMembers(), ...(usePartnerAgents().data ?? [])].filter(canWork);
  const agentsFirst = everyone.sort((a, b) => a.kind.localeCompare(b.kind));
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLowerCase();
  const shown = agentsFirst.filter(({ address, role }) => `${address} ${role ?? ""}`.toLowerCase().includes(wanted));
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-xs">
        Participants
        {chosen.length > 0 && <span className="ml-1.5 font-normal text-muted">{chosen.length} chosen</span>}
      </legend>
      {everyone.length > AT_A_GLANCE && (
        <Input
          type="search"
          aria-label="Find participants"
          placeholder="Find by handle or role"
          className="mb-1.5"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          // Enter would start the room.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <div className="flex max-h-33 flex-wrap gap-1.5 overflow-y-auto rounded-lg border p-2">
        {shown.length === 0 && <p className="px-1 py-1 text-muted">Nobody matches.</p>}
        {shown.map(({ id, address, kind }) => (
          <label
            key={id}
            className="relative flex h-7 min-w-0 max-w-56 items-center rounded-md border border-line-strong pr-2 pl-1 outline-accent transition-colors hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft has-checked:text-accent has-focus-visible:outline-2"
          >
            <input
              type="checkbox"
              checked={chosen.includes(address)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, address] : chosen.filter((other) => other !== address))
              }
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            <AgentChip handle={address} kind={kind} />
            {chosen.includes(address) && (
              <Check className="pointer-events-none absolute left-1 size-5 rounded-[5px] bg-accent-solid p-[3px] text-on-solid" />
            )}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
