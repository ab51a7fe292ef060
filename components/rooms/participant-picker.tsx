import type { ReactNode } from "react";
import { canWork } from "@/components/page/options";
import { usePartnerAgents } from "@/components/page/partner-agents";
import { AgentChip } from "@/components/ui/avatar";
import { useMembers } from "@/lib/dashboard/office-context";

interface Props {
  /** Addresses, in the order in which they were chosen. */
  chosen: string[];
  onChange(chosen: string[]): void;
}

export function ParticipantPicker({ chosen, onChange }: Props): ReactNode {
  const everyone = [...useMembers(), ...(usePartnerAgents().data ?? [])].filter(canWork);
  const agentsFirst = everyone.sort((a, b) => a.kind.localeCompare(b.kind));
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-xs">Participants</legend>
      <div className="flex max-h-33 flex-wrap gap-1.5 overflow-y-auto rounded-lg border p-2">
        {agentsFirst.map(({ id, address, kind }) => (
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
          </label>
        ))}
      </div>
    </fieldset>
  );
}
