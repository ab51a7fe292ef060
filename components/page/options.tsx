import type { ReactNode } from "react";
import type { Agent } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import { useMembers } from "@/lib/dashboard/office-context";

/** A Select's options for an enum. */
export function EnumOptions({ of }: { of: readonly string[] }): ReactNode {
  return of.map((name) => (
    <option key={name} value={name}>
      {sentenceCase(name)}
    </option>
  ));
}

/** Those who can be asked for work: a viewer cannot answer. */
export function canWork({ kind, access }: Agent): boolean {
  return kind === "agent" || (kind === "human" && access !== "viewer");
}

/** A Select's options for the office's members, agents first. Their values are handles. */
export function MemberOptions({ only }: { only?: (member: Agent) => boolean }): ReactNode {
  const members = useMembers().filter((member) => only?.(member) ?? true);
  return Object.entries({ agent: "Agents", human: "People" }).map(([kind, label]) => {
    const handles = members.filter((member) => member.kind === kind).map((member) => member.handle);
    return (
      handles.length > 0 && (
        <optgroup key={kind} label={label}>
          {handles.map((handle) => (
            <option key={handle}>{handle}</option>
          ))}
        </optgroup>
      )
    );
  });
}
