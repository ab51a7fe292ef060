"use client";

import { MailCheck, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Fetched } from "@/components/page/fetched";
import { FromTo } from "@/components/page/from-to";
import { CARD, PageColumn, Panel, RowList } from "@/components/page/panel";
import { RowsSkeleton } from "@/components/page/skeletons";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { ActionButton } from "@/components/ui/action-button";
import { AgentChip } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { DeadLetter, DeathReason } from "@/lib/contract";
import { excerpt, plural } from "@/lib/dashboard/format";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";

const REASONS: Record<DeathReason, string> = {
  max_attempts: "Kept failing",
  lease_expired: "Never finished",
  fatal: "Fatal error",
  agent_removed: "Recipient removed",
  policy_revoked: "Partnership ended",
};

export function DeadLettersPage(): ReactNode {
  const { api, queries } = useOffice();
  const letters = usePages(queries.key("deadLetters", "all"), (cursor) => api.listDeadLetters({ cursor }));
  return (
    <PageColumn wide>
      <Panel
        title="Dead letters"
        description="Mail that could not be handled. Each stays here until it is retried or discarded."
      >
        <Fetched query={letters} skeleton={<RowsSkeleton />}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon={MailCheck} title="No dead letters" className={CARD}>
                Every message has been handled, or is still on its way.
              </Empty>
            ) : (
              <RowList>
                {list.map((letter) => (
                  <Letter key={letter.id} letter={letter} />
                ))}
              </RowList>
            )
          }
        </Fetched>
        <ShowMore pages={letters} />
      </Panel>
    </PageColumn>
  );
}

function Letter({ letter }: { letter: DeadLetter }): ReactNode {
  const { api, path } = useOffice();
  const canDecide = useCanDecide();
  const { id, message, reason, error } = letter;
  return (
    <li className="flex flex-col gap-2 p-4">
      <div className="flex items-center gap-2">
        <FromTo
          from={<AgentChip handle={message.from_handle} kind={message.from_kind} />}
          to={<AgentChip handle={letter.agent_handle} />}
        />
        <Badge tone="bad">{REASONS[reason]}</Badge>
        <Time at={letter.created_at} className="ml-auto text-muted text-xs" />
      </div>
      <p className="line-clamp-3">{excerpt(message.content, 400)}</p>
      {error && (
        <Disclosure summary={<span className="truncate font-mono font-normal">{excerpt(error)}</span>}>
          <CodeBlock code={error} />
        </Disclosure>
      )}
      <div className="flex flex-wrap items-center gap-1.5">
        {canDecide && reason !== "agent_removed" && (
          <ActionButton icon={RotateCw} run={() => api.retryDeadLetter(id)}>
            Retry
          </ActionButton>
        )}
        {canDecide && <ActionButton run={() => api.discardDeadLetter(id)}>Discard</ActionButton>}
        <ButtonLink size="sm" variant="ghost" prefetch={false} href={`${path}/history/threads/${message.id}`}>
          Open thread
        </ButtonLink>
        <span className="ml-auto text-muted text-xs">{plural(letter.attempt, "attempt")}</span>
      </div>
    </li>
  );
}
