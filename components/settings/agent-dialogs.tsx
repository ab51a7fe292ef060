import type { ReactNode } from "react";
import { clearingEmptied, listOf, numberOrAbsent } from "@/components/page/field-text";
import { FormDialog } from "@/components/page/form-dialog";
import { type Draft, useDraft } from "@/components/page/use-draft";
import { Checkbox, Field, Input, Select, Textarea } from "@/components/ui/field";
import type { Agent, AgentWithToken, UpdateAgent } from "@/lib/contract";
import { useAccess, useOffice } from "@/lib/dashboard/office-context";
import { OwnerField } from "./owner-field";
import { useSandboxes } from "./use-sandboxes";

interface Profile {
  name: string;
  role: string;
  capabilities: string;
  sandbox: string;
  system_prompt: string;
  budget: string;
  loop_guard: boolean;
  can_command: boolean;
}

function profileOf(agent?: Agent): Profile {
  return {
    name: agent?.name ?? "",
    role: agent?.role ?? "",
    capabilities: agent?.capabilities.join(", ") ?? "",
    sandbox: agent?.sandbox_id ?? "",
    system_prompt: agent?.system_prompt ?? "",
    budget: String(agent?.daily_token_budget ?? ""),
    loop_guard: agent?.loop_guard ?? true,
    can_command: agent?.can_command ?? false,
  };
}

function inputOf({
  capabilities,
  budget,
  ...rest
}: Partial<Profile>): Omit<UpdateAgent, "paused" | "owner_id" | "clear"> {
  return {
    ...rest,
    ...(capabilities !== undefined && { capabilities: listOf(capabilities, ",") }),
    ...(budget !== undefined && { daily_token_budget: numberOrAbsent(budget) ?? null }),
  };
}

export function AddAgentDialog(props: { onAdded(agents: AgentWithToken[]): void; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const identity = useDraft({ handle: "" });
  const draft = useDraft(profileOf());
  const add = async (): Promise<void> =>
    props.onAdded([await api.createAgent({ ...identity.values, ...inputOf(draft.changes) })]);
  return (
    <FormDialog wide title="Add an agent" action="Add agent" run={add} onClose={props.onClose}>
      <ProfileFields draft={draft}>
        <Field label="Handle" hint="What follows the @. It never changes.">
          <Input required autoComplete="off" placeholder="backend" {...identity.text("handle")} />
        </Field>
      </ProfileFields>
    </FormDialog>
  );
}

export function EditAgentDialog({ agent, onClose }: { agent: Agent; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const draft = useDraft(profileOf(agent));
  const others = useDraft({ owner_id: agent.owner_id ?? "", topics: agent.topics.join(", ") });
  async function save(): Promise<void> {
    const { topics, ...ownership } = others.changes;
    // First, since giving the agent away may end the right to change it.
    if (topics !== undefined) await api.setSubscriptions(agent.id, { topics: listOf(topics, ",") });
    await api.updateAgent(agent.id, clearingEmptied({ ...inputOf(draft.changes), ...ownership }, "sandbox"));
  }
  return (
    <FormDialog wide title={`Edit ${agent.handle}`} action="Save" run={save} onClose={onClose}>
      <ProfileFields draft={draft} leads={agent.sandbox_id !== null && !agent.is_sub_agent} />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Topics" hint="The broadcasts that it subscribes to, with commas between.">
          <Input placeholder="ci.*.failed, deploys.>" {...others.text("topics")} />
        </Field>
        <OwnerField {...others.text("owner_id")} />
      </div>
    </FormDialog>
  );
}

function ProfileFields(props: { draft: Draft<Profile>; leads?: boolean; children?: ReactNode }): ReactNode {
  const { text, check } = props.draft;
  const sandboxes = useSandboxes().data ?? [];
  const admin = useAccess("admin");
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {props.children}
      <Field label="Name" className="first:col-span-full">
        <Input autoComplete="off" {...text("name")} />
      </Field>
      <Field label="Role">
        <Input placeholder="Backend architect" {...text("role")} />
      </Field>
      <Field label="Capabilities" hint="With commas between. Others can then ask for any:testing.">
        <Input placeholder="coding, testing" {...text("capabilities")} />
      </Field>
      <Field label="Sandbox" hint={props.leads && "A primary stays until its sandbox has another."}>
        <Select disabled={props.leads} {...text("sandbox")}>
          <option value="">None</option>
          {sandboxes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Daily token budget" hint="Past it, the agent pauses until midnight UTC.">
        <Input type="number" min={0} placeholder="No limit" {...text("budget")} />
      </Field>
      <Field label="Instructions" className="col-span-full">
        <Textarea placeholder="Added to the prompt that introduces its team" {...text("system_prompt")} />
      </Field>
      <Checkbox
        label="Guard against loops"
        hint="Turn off only for a script that is meant to write a lot."
        {...check("loop_guard")}
      />
      {admin && (
        <Checkbox label="May send commands" hint="Otherwise it can only ask and notify." {...check("can_command")} />
      )}
    </div>
  );
}
