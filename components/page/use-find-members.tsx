import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Input } from "@/components/ui/field";
import type { Agent } from "@/lib/contract";

const AT_A_GLANCE = 12;

function matches({ address, name, role, capabilities, sandbox, status }: Agent, typed: string): boolean {
  const text = [address, name, role, ...capabilities, sandbox, status].join(" ").toLowerCase();
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** Narrows a roster by words. The `box` for them shows only when there are too many to take in at a glance. */
export function useFindMembers(members: Agent[]): { found: Agent[]; box: ReactNode } {
  const [typed, setTyped] = useState("");
  const box = (members.length > AT_A_GLANCE || typed) && (
    <div className="relative">
      <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto size-3.5 text-muted" />
      <Input
        type="search"
        aria-label="Find agents"
        placeholder="Find by name, role, capability or status"
        className="pl-8"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        // In a form, Enter would submit it.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
    </div>
  );
  return { found: members.filter((member) => matches(member, typed)), box };
}
