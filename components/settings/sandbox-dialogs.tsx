import type { ReactNode } from "react";
import { listOf } from "@/components/page/field-text";
import { FormDialog } from "@/components/page/form-dialog";
import { EnumOptions } from "@/components/page/options";
import { type Draft, useDraft } from "@/components/page/use-draft";
import { Field, Input, Select } from "@/components/ui/field";
import { type AgentWithToken, Isolation, type Sandbox } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { OwnerField } from "./owner-field";

const REACH: Record<Isolation, string> = {
  strict: "Its sub-agents deal only with each other, the primary and people.",
  moderate: "Its sub-agents may deal with anyone in the office.",
  permissive: "Its sub-agents may deal with anyone in the office.",
};

interface Terms {
  name: string;
  isolation: Isolation;
}

export function AddSandboxDialog(props: { onAdded(agents: AgentWithToken[]): void; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const terms = useDraft<Terms>({ name: "", isolation: "strict" });
  const { values, text } = useDraft({ primary: "", subAgents: "" });
  async function add(): Promise<void> {
    const sub_agents = listOf(values.subAgents, /[\s,]+/).map((handle) => ({ handle }));
    props.onAdded(
      (await api.createSandbox({ ...terms.values, primary: { handle: values.primary }, sub_agents })).agents,
    );
  }
  return (
    <FormDialog title="Add a sandbox" action="Add sandbox" run={add} onClose={props.onClose}>
      <TermFields draft={terms} />
      <Field label="Primary agent" hint="The handle of a new agent, which speaks for the sandbox.">
        <Input required autoComplete="off" placeholder="architect" {...text("primary")} />
      </Field>
      <Field label="Sub-agents" hint="New handles, with commas between.">
        <Input autoComplete="off" placeholder="lint, tests" {...text("subAgents")} />
      </Field>
    </FormDialog>
  );
}

export function EditSandboxDialog({ sandbox, onClose }: { sandbox: Sandbox; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const terms = useDraft<Terms>({ name: sandbox.name, isolation: sandbox.isolation });
  const people = useDraft({ primary: sandbox.primary_id ?? "", owner_id: sandbox.owner_id ?? "" });
  const save = (): Promise<Sandbox> => api.updateSandbox(sandbox.id, { ...terms.changes, ...people.changes });
  return (
    <FormDialog title={`Edit ${sandbox.name}`} action="Save" run={save} onClose={onClose}>
      <TermFields draft={terms} />
      <Field label="Primary agent">
        <Select {...people.text("primary")}>
          {!sandbox.primary_id && <option value="">None</option>}
          {sandbox.agents.map(({ id, handle }) => (
            <option key={id} value={id}>
              {handle}
            </option>
          ))}
        </Select>
      </Field>
      <OwnerField {...people.text("owner_id")} />
    </FormDialog>
  );
}

function TermFields({ draft: { text, values } }: { draft: Draft<Terms> }): ReactNode {
  return (
    <>
      <Field label="Name">
        <Input required autoComplete="off" placeholder="backend" {...text("name")} />
      </Field>
      <Field label="Isolation" hint={`${REACH[values.isolation]} Access to files is set in the team file.`}>
        <Select {...text("isolation")}>
          <EnumOptions of={Isolation.options} />
        </Select>
      </Field>
    </>
  );
}
