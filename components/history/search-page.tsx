"use client";

import { Search, SearchX } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Fetched } from "@/components/page/fetched";
import { FromTo } from "@/components/page/from-to";
import { CARD, PageColumn, ROW_TARGET, RowList } from "@/components/page/panel";
import { RowsSkeleton } from "@/components/page/skeletons";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { Avatar } from "@/components/ui/avatar";
import { Badge, PriorityBadge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { isUuid, type Message, senderName } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { MarkedText } from "./marked-text";
import { OutcomeBadge } from "./outcome-badge";
import { SEARCH_FILTERS, SearchFilters } from "./search-filters";
import { textOf } from "./search-snippet";

export function SearchPage(): ReactNode {
  const { api, queries } = useOffice();
  const params = useSearchParams();
  // As typed: the server reads them as meant, and says what is wrong with one that it cannot.
  const filters: Record<string, string> = Object.fromEntries(
    [...params].filter(([name]) => SEARCH_FILTERS.includes(name)),
  );
  // Part of an id is in no chain, and its field says so.
  const isPartial = filters.root_id !== undefined && !isUuid(filters.root_id);
  const messages = usePages(queries.key("messages", "search", filters), async (cursor) =>
    isPartial ? { data: [], next_cursor: null } : api.listMessages({ ...filters, cursor }),
  );
  const filtered = Object.keys(filters).length > 0;
  return (
    <PageColumn wide>
      <div className="flex flex-col gap-3">
        <SearchFilters filters={filters} />
        <Fetched query={messages} skeleton={<RowsSkeleton />}>
          {(found) =>
            found.length > 0 ? (
              <RowList label="Messages">
                {found.map((message) => (
                  <Result key={message.id} message={message} wanted={filters.q ?? ""} />
                ))}
              </RowList>
            ) : (
              <Empty
                icon={filtered ? SearchX : Search}
                title={filtered ? "Nothing matches" : "No messages yet"}
                className={CARD}
              >
                {filtered ? "Try fewer words, or clear a filter." : "Every message of this office can be found here."}
              </Empty>
            )
          }
        </Fetched>
        <ShowMore pages={messages} />
      </div>
    </PageColumn>
  );
}

function Result({ message, wanted }: { message: Message; wanted: string }): ReactNode {
  const { path } = useOffice();
  return (
    <li>
      <Link href={`${path}/history/threads/${message.id}`} prefetch={false} className={cn(ROW_TARGET, "flex gap-3")}>
        <Avatar handle={message.from_handle} kind={message.from_kind} size={28} className="mt-1.5" />
        <span className="flex min-w-0 flex-1 flex-col gap-0.5">
          <span className="flex items-center gap-2">
            <FromTo
              from={<span className="font-medium">{senderName(message)}</span>}
              to={message.to_handle ?? message.topic ?? "everyone"}
            />
            <Badge className="max-sm:hidden">{sentenceCase(message.message_type)}</Badge>
            {message.priority !== "normal" && <PriorityBadge priority={message.priority} />}
            {message.outcome !== "responded" && <OutcomeBadge message={message} />}
            <Time at={message.created_at} format="clock" className="ml-auto text-muted text-xs" />
          </span>
          <span className="line-clamp-2 text-muted">
            {message.erased_at ? "Its text has been erased." : <MarkedText text={textOf(message)} wanted={wanted} />}
          </span>
        </span>
      </Link>
    </li>
  );
}
