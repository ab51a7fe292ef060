"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Building2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Fetched } from "@/components/page/fetched";
import { listOf } from "@/components/page/field-text";
import { CARD, Panel, RowList } from "@/components/page/panel";
import { usePartnerAgents } from "@/components/page/partner-agents";
import { RowsSkeleton } from "@/components/page/skeletons";
import { useDraft } from "@/components/page/use-draft";
import { AgentChip } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Checkbox, Field, FormError, Input, Textarea } from "@/components/ui/field";
import { Empty } from "@/components/ui/states";
import { type Policy, type SetPolicy, SharedResource } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";
import { SettingsForm } from "./settings-form";
import { useCanAdminister } from "./use-can-manage";

interface Props {
  policy: Policy;
  change(part: Partial<SetPolicy>): Promise<unknown>;
}

export function PartnersPage(): ReactNode {
  const { api, queries } = useOffice();
  const cache = useQueryClient();
  // Being listed by another office raises no event in this one.
  const options = { ...queries.of("policy", [], () => api.getPolicy()), staleTime: 0, refetchInterval: 15_000 };

  /** The route replaces the whole policy, so the rest is read just before. */
  async function change(part: Partial<SetPolicy>): Promise<unknown> {
    const { can_collaborate_with, can_share_resources, exposed_roles } = await api.getPolicy();
    const next = { can_collaborate_with, can_share_resources, exposed_roles: exposed_roles ?? undefined, ...part };
    return cache.setQueryData(options.queryKey, await api.setPolicy(next));
  }

  return (
    <Fetched query={useQuery(options)} skeleton={<RowsSkeleton />}>
      {(policy) => (
        <>
          <PartnerList policy={policy} change={change} />
          <Sharing policy={policy} change={change} />
        </>
      )}
    </Fetched>
  );
}

function PartnerList({ policy: { can_collaborate_with: listed, partners }, change }: Props): ReactNode {
  const { slug: ownSlug } = useOffice();
  const editable = useCanAdminister();
  const agents = usePartnerAgents().data ?? [];
  const [typed, setTyped] = useState("");
  const [removing, setRemoving] = useState<string | null>(null);
  const add = useAction(() => change({ can_collaborate_with: [...listed, typed] }), {
    inline: true,
    onDone: () => setTyped(""),
  });
  return (
    <Panel
      title="Partner offices"
      description="Two offices that list each other can message and invite each other’s agents."
    >
      {listed.length === 0 ? (
        <Empty icon={Building2} title="No partners" className={cn(CARD, "py-8")}>
          Nobody outside this office can reach its agents.
        </Empty>
      ) : (
        <RowList>
          {listed.map((slug) => (
            <li key={slug} className="flex flex-col gap-2 py-2.5 pr-2.5 pl-4">
              <div className="flex min-h-7 items-center gap-2">
                <Building2 className="size-4 shrink-0 text-muted" />
                <span className="mr-auto truncate font-medium">{slug}</span>
                {partners.includes(slug) ? (
                  <Badge tone="good">Connected</Badge>
                ) : (
                  <Badge tone="warn">Waiting for them</Badge>
                )}
                {editable && (
                  <IconButton size="sm" icon={X} label={`Remove ${slug}`} onClick={() => setRemoving(slug)} />
                )}
              </div>
              <div className="flex flex-wrap gap-x-3 gap-y-1.5 pl-6 text-muted text-xs empty:hidden">
                {!partners.includes(slug) && `Their admin has to list “${ownSlug}” too.`}
                {agents
                  .filter(({ address }) => address.startsWith(`${slug}/`))
                  .map(({ id, address, kind }) => (
                    <AgentChip key={id} handle={address} kind={kind} className="font-normal" />
                  ))}
              </div>
            </li>
          ))}
        </RowList>
      )}
      {editable && (
        <form
          className="flex gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            add.mutate();
          }}
        >
          <Input
            required
            aria-label="Partner’s slug"
            placeholder="The other office’s slug"
            pattern="\s*[A-Za-z0-9][A-Za-z0-9_\-]*\s*"
            title="A slug has only letters, digits, - and _"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit" busy={add.isPending}>
            Add partner
          </Button>
        </form>
      )}
      <FormError error={add.error} />
      {removing && (
        <ConfirmDialog
          title={`End the partnership with ${removing}?`}
          action="End partnership"
          run={() => change({ can_collaborate_with: listed.filter((slug) => slug !== removing) })}
          onClose={() => setRemoving(null)}
        >
          It ends at once, and the requests that are still open between the two offices fail.
        </ConfirmDialog>
      )}
    </Panel>
  );
}

function Sharing({ policy, change }: Props): ReactNode {
  const draft = useDraft({
    documents: policy.can_share_resources.includes("documents"),
    code: policy.can_share_resources.includes("code"),
    limited: policy.exposed_roles !== null,
    roles: policy.exposed_roles?.join("\n") ?? "",
  });
  const { values, check, text } = draft;
  const save = (): Promise<unknown> =>
    change({
      can_share_resources: SharedResource.options.filter((resource) => values[resource]),
      exposed_roles: values.limited ? listOf(values.roles) : undefined,
    });
  return (
    <SettingsForm draft={draft} save={save}>
      <Panel
        title="What partners get"
        description="Plain text is never filtered. Commands, jobs and handoffs never cross."
      >
        <div className={cn(CARD, "flex flex-col gap-4 p-4")}>
          <Checkbox label="Share documents" hint="File lists and structured data." {...check("documents")} />
          <Checkbox label="Share code" hint="Code snippets and diffs." {...check("code")} />
          <Checkbox
            label="Expose only some roles"
            hint="Otherwise partners can reach every agent."
            {...check("limited")}
          />
          {values.limited && (
            <Field label="Exposed roles" hint="One a line. With none, partners can reach nobody." className="pl-5.5">
              <Textarea {...text("roles")} />
            </Field>
          )}
        </div>
      </Panel>
    </SettingsForm>
  );
}
