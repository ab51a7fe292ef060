"use client";

import { MailCheck } from "lucide-react";
import type { ReactNode } from "react";
import { DeadLetterButtons } from "@/components/attention/dead-letter-buttons";
import { Fetched } from "@/components/page/fetched";
import { FromTo } from "@/components/page/from-to";
import { CARD, PageColumn, Panel, RowList } from "@/components/page/panel";
import { RowsSkeleton } from "@/components/page/skeletons";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { AgentChip } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { type DeadLetter, senderName } from "@/lib/contract";
import { excerpt, plural } from "@/lib/dashboard/format";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { DEATH_REASONS } from "./death-reasons";
import { ListSearch, useListSearch } from "./list-search";

export function DeadLettersPage(): ReactNode {
  const { api, queries } = useOffice();
  const q = useListSearch();
  const letters = usePages(queries.key("deadLetters", "all", q), (cursor) => api.listDeadLetters({ q, cursor }));
  return (
    <PageColumn wide>
      <Panel
        title="Dead letters"
        description="Mail that could not be handled. Each stays here until it is retried or discarded."
      >
        <ListSearch label="Search dead letters" noun="dead letter" total={letters.total} />
        <Fetched query={letters} skeleton={<RowsSkeleton />}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon={MailCheck} title="No dead letters" className={CARD}>
                {q ? "None matches the search." : "Every message has been handled, or is still on its way."}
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
  const { path } = useOffice();
  const canDecide = useCanDecide();
  const { message, reason, error } = letter;
  return (
    <li className="flex flex-col gap-2 p-4">
      <div className="flex items-center gap-2">
        <FromTo
          from={<AgentChip handle={senderName(message)} kind={message.from_kind} />}
          to={<AgentChip handle={letter.agent_handle} />}
        />
        <Badge tone="bad">{DEATH_REASONS[reason]}</Badge>
        <Time at={letter.created_at} className="ml-auto text-muted text-xs" />
      </div>
      <p className="line-clamp-3">{message.erased_at ? "Its text has been erased." : excerpt(message.content, 400)}</p>
      {error && (
        <Disclosure summary={<span className="truncate font-mono font-normal">{excerpt(error)}</span>}>
          <CodeBlock code={error} />
        </Disclosure>
      )}
      {letter.cannot_retry && <p className="text-muted text-xs">{letter.cannot_retry}</p>}
      <div className="flex flex-wrap items-center gap-1.5">
        {canDecide && <DeadLetterButtons letter={letter} />}
        <ButtonLink size="sm" variant="ghost" prefetch={false} href={`${path}/history/threads/${message.id}`}>
          Open thread
        </ButtonLink>
        <span className="ml-auto text-muted text-xs">{plural(letter.attempt, "attempt")}</span>
      </div>
    </li>
  );
}
