"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheckBig } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PageHeader } from "@/components/page/page-header";
import { PageColumn } from "@/components/page/panel";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { clip, isUuid } from "@/lib/contract";
import { useMembers, useOffice } from "@/lib/dashboard/office-context";
import { BY_THE_CLOCK } from "@/lib/dashboard/queries";
import { AllNeeds } from "./attention-panel";
import { howItEnded } from "./how-it-ended";
import { ItemCard } from "./item-card";
import { createSelection } from "./selection";
import { UnsentText } from "./unsent-text";

/** Where a notification leads: the item that it told of or, without an id, all of them. */
export function NeedsPage({ id }: { id: string | undefined }): ReactNode {
  const { path } = useOffice();
  return (
    <>
      <PageHeader title="Needs you" back={{ href: path, label: "Back to the floor" }} />
      <PageColumn>{id && isUuid(id) ? <OneNeed id={id} /> : <AllNeeds />}</PageColumn>
    </>
  );
}

function OneNeed({ id }: { id: string }): ReactNode {
  const { api, path, queries } = useOffice();
  const [selection] = useState(createSelection);
  const query = useQuery({ ...queries.of("attention", ["one", id], () => api.listAttention({ id })), ...BY_THE_CLOCK });
  const total = useQuery(queries.attention).data?.total ?? 0;
  return (
    <Loaded query={query}>
      {({ data: items }) => (
        <div className="flex flex-col gap-3">
          <UnsentText />
          {items.length === 0 ? (
            <Settled id={id} />
          ) : (
            <ul className="flex flex-col gap-2">
              {items.map((item) => (
                <ItemCard key={item.kind} item={item} selection={selection} />
              ))}
            </ul>
          )}
          {total > items.length && (
            <ButtonLink href={`${path}/needs`} prefetch={false} className="self-center">
              See what else needs you ({total - items.length})
            </ButtonLink>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Settled({ id }: { id: string }): ReactNode {
  const { api, queries } = useOffice();
  // It is read each time that the item goes. Few events touch "office", and an erasure is one of them.
  const { data, isPending } = useQuery({
    ...queries.of("office", ["ending", id], () => howItEnded(api, id)),
    gcTime: 0,
  });
  const { title, ending } = data ?? {};
  const actor = useMembers().find((member) => member.id === ending?.actorId);
  return (
    <Empty icon={CircleCheckBig} title="This no longer needs you">
      {title && <p className="mb-1 text-ink">{clip(title, 200)}</p>}
      {ending && (
        <>
          It {ending.words}
          {actor && ` by ${actor.handle}`}, <Time at={ending.at} />.
        </>
      )}
      {!ending && !isPending && "It has been settled, has ended by itself, or is for someone else."}
    </Empty>
  );
}
