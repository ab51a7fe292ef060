import type { ReactNode } from "react";
import { Checkbox, Select } from "@/components/ui/field";
import { PRIORITIES, SEVERITIES } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import { useAccess } from "@/lib/dashboard/office-context";
import type { Draft, Route } from "./drafts";

interface Props {
  draft: Draft;
  /** Null while the draft cannot be sent. */
  route: Route | null;
  /** Whether something is attached, which a job could not carry. */
  attached: boolean;
  edit(change: Partial<Draft>): void;
}

/** The choices that apply to where the draft is going. */
export function DraftOptions({ draft, route, attached, edit }: Props): ReactNode {
  const types: Draft["type"][] = ["request", "question", "notification"];
  if (useAccess("admin")) types.push("command");
  const direct = route?.kind === "direct" ? route : undefined;
  if (direct?.to.length === 0) return null;
  const trackable = direct ? direct.to.length === 1 && !direct.answers && !direct.replyToId : draft.type === "job";
  const job = draft.type === "job";
  const type = job ? "request" : draft.type;
  return (
    <>
      {route?.kind === "broadcast" ? (
        <Choice label="Severity" options={SEVERITIES} value={draft.severity} set={(severity) => edit({ severity })} />
      ) : (
        <Choice label="Type" options={types} value={type} set={(next) => edit({ type: next })} />
      )}
      <Choice label="Priority" options={PRIORITIES} value={draft.priority} set={(priority) => edit({ priority })} />
      {trackable && type === "request" && !attached && (
        <Checkbox
          aria-label="Track as job"
          label={
            <>
              <span className="@max-[20.5rem]:hidden">Track </span>as job
            </>
          }
          checked={job}
          onChange={() => edit({ type: job ? "request" : "job" })}
          className="shrink-0 gap-1.5 pl-1 text-muted text-xs"
        />
      )}
    </>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  value: Value;
  set(value: Value): void;
}

function Choice<Value extends string>({ label, options, value, set }: ChoiceProps<Value>): ReactNode {
  return (
    <Select
      aria-label={label}
      title={label}
      value={value}
      onChange={(event) => set(event.target.value as Value)}
      className="h-7 text-xs *:field-sizing-content [&>select]:border-transparent [&>select]:bg-sunken"
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {sentenceCase(option)}
        </option>
      ))}
    </Select>
  );
}
