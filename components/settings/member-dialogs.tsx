import type { ReactNode } from "react";
import { clearingEmptied, textOrAbsent } from "@/components/page/field-text";
import { FormDialog } from "@/components/page/form-dialog";
import { EnumOptions } from "@/components/page/options";
import { type Draft, useDraft } from "@/components/page/use-draft";
import { Field, Input, Select } from "@/components/ui/field";
import { ACCESS_LEVELS, type Access, type Agent, type InvitedMember, includesAccess } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { AccessLosses } from "./access-losses";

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

type ProfileDraft = Pick<Draft<Profile>, "text"> & { values: Profile };

export function InviteDialog(props: { onInvited(member: InvitedMember): void; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const draft = useDraft<Profile & { handle: string }>({ handle: "", name: "", email: "", access: "reviewer" }, [
    "Invitation",
  ]);
  async function invite(): Promise<void> {
    const { name, email, ...rest } = draft.values;
    props.onInvited(await api.createMember({ ...rest, name: textOrAbsent(name), email: textOrAbsent(email) }));
  }
  return (
    <FormDialog
      title="Invite a person"
      description="You get a link to pass on."
      action="Invite"
      draft={draft}
      run={invite}
      onClose={props.onClose}
    >
      <Field label="Handle" hint="What agents call them. It never changes.">
        <Input required autoComplete="off" {...draft.text("handle")} />
      </Field>
      <NameField draft={draft} />
      <AccessField draft={draft} levels={ACCESS_LEVELS} />
      <EmailField draft={draft} />
    </FormDialog>
  );
}

/** An archived office lets access be lowered, and nothing else. */
export function EditMemberDialog({ member, onClose }: { member: Agent; onClose(): void }): ReactNode {
  const { api, office } = useOffice();
  const archived = office.status === "archived";
  const saved: Profile = { name: member.name, email: member.email ?? "", access: member.access ?? "viewer" };
  const draft = useDraft(saved, archived ? undefined : ["Changes to a member", member.id]);
  const { access } = draft.values;
  return (
    <FormDialog
      title={`Edit ${member.handle}`}
      description={`They have ${saved.access} access now.`}
      action={includesAccess(access, saved.access) ? "Save" : "Lower access"}
      draft={draft}
      run={() => api.updateMember(member.id, clearingEmptied(draft.changes, "email"))}
      onClose={onClose}
    >
      {!archived && <NameField draft={draft} required />}
      <AccessField
        draft={draft}
        levels={ACCESS_LEVELS.filter((level) => !archived || includesAccess(saved.access, level))}
      />
      <AccessLosses member={member} access={access} />
      {!archived && <EmailField draft={draft} />}
    </FormDialog>
  );
}

function NameField({ draft, required }: { draft: ProfileDraft; required?: boolean }): ReactNode {
  return (
    <Field label="Name">
      <Input autoComplete="off" required={required} {...draft.text("name")} />
    </Field>
  );
}

function AccessField({ draft, levels }: { draft: ProfileDraft; levels: readonly Access[] }): ReactNode {
  return (
    <Field label="Access" hint={POWERS[draft.values.access]}>
      <Select {...draft.text("access")}>
        <EnumOptions of={levels} />
      </Select>
    </Field>
  );
}

function EmailField({ draft }: { draft: ProfileDraft }): ReactNode {
  return (
    <Field label="Email" hint="Needed only for signing in through Supabase. No mail is sent.">
      <Input type="email" autoComplete="off" {...draft.text("email")} />
    </Field>
  );
}
