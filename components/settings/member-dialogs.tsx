import type { ReactNode } from "react";
import { clearingEmptied, textOrAbsent } from "@/components/page/field-text";
import { FormDialog } from "@/components/page/form-dialog";
import { EnumOptions } from "@/components/page/options";
import { type Draft, useDraft } from "@/components/page/use-draft";
import { Field, Input, Select } from "@/components/ui/field";
import { Access, type Agent, type InvitedMember } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

const POWERS: Record<Access, string> = {
  viewer: "Reads everything, and changes nothing.",
  reviewer: "Also sends messages and makes decisions.",
  member: "Also adds and manages agents of their own.",
  admin: "Manages everything in this office.",
};

interface Profile {
  name: string;
  email: string;
  access: Access;
}

export function InviteDialog(props: { onInvited(member: InvitedMember): void; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const identity = useDraft({ handle: "" });
  const draft = useDraft<Profile>({ name: "", email: "", access: "reviewer" });
  async function invite(): Promise<void> {
    const { name, email, access } = draft.values;
    const profile = { access, name: textOrAbsent(name), email: textOrAbsent(email) };
    props.onInvited(await api.createMember({ ...identity.values, ...profile }));
  }
  return (
    <FormDialog
      title="Invite a person"
      description="You get a link to pass on."
      action="Invite"
      run={invite}
      onClose={props.onClose}
    >
      <Field label="Handle" hint="What agents call them. It never changes.">
        <Input required autoComplete="off" {...identity.text("handle")} />
      </Field>
      <ProfileFields draft={draft} />
    </FormDialog>
  );
}

export function EditMemberDialog({ member, onClose }: { member: Agent; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const draft = useDraft<Profile>({ name: member.name, email: member.email ?? "", access: member.access ?? "viewer" });
  return (
    <FormDialog
      title={`Edit ${member.handle}`}
      action="Save"
      run={() => api.updateMember(member.id, clearingEmptied(draft.changes, "email"))}
      onClose={onClose}
    >
      <ProfileFields draft={draft} />
    </FormDialog>
  );
}

function ProfileFields({ draft: { text, values } }: { draft: Draft<Profile> }): ReactNode {
  return (
    <>
      <Field label="Name">
        <Input autoComplete="off" {...text("name")} />
      </Field>
      <Field label="Access" hint={POWERS[values.access]}>
        <Select {...text("access")}>
          <EnumOptions of={Access.options} />
        </Select>
      </Field>
      <Field label="Email" hint="Needed only for signing in through Supabase. No mail is sent.">
        <Input type="email" autoComplete="off" {...text("email")} />
      </Field>
    </>
  );
}
