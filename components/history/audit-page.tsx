"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PageColumn, Panel, ROW_TARGET, RowList } from "@/components/page/panel";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { AgentChip } from "@/components/ui/avatar";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { CodeBlock } from "@/components/ui/code-block";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { OfficeEvent } from "@/lib/contract";
import { excerpt, plural, sentenceCase } from "@/lib/dashboard/format";
import { useAccess, useMembers, useOffice } from "@/lib/dashboard/office-context";

const FORMATS = { csv: "CSV", jsonl: "JSON Lines" };

/** The fields that name a resource best, in order. Each kind has one or none. */
const NAMING_FIELDS = ["title", "job_title", "content", "handle", "name", "message"];

export function AuditPage(): ReactNode {
  const { api, queries, office, slug } = useOffice();
  const events = usePages(queries.key("events", "log"), (cursor) => api.listEvents({ order: "desc", cursor }));
  const days = office.settings.audit_retention_days;
  // With `download`, a link is left to the browser, which streams a log of any size to disk.
  const exports =
    useAccess("admin") &&
    Object.entries(FORMATS).map(([format, name]) => (
      <ButtonLink
        key={format}
        icon={Download}
        download
        prefetch={false}
        href={`/api/offices/${slug}/audit?format=${format}`}
      >
        Export {name}
      </ButtonLink>
    ));
  return (
    <PageColumn wide>
      <Panel
        title="Audit log"
        description={`Every change and every refusal by policy, kept ${days === null ? "for good" : `for ${plural(days, "day")}`}.`}
        actions={exports}
      >
        <Loaded query={events}>
          {(list) => (
            <RowList>
              {list.map((event) => (
                <EventRow key={event.seq} event={event} />
              ))}
            </RowList>
          )}
        </Loaded>
        <ShowMore pages={events} />
      </Panel>
    </PageColumn>
  );
}

function EventRow({ event }: { event: OfficeEvent }): ReactNode {
  const [open, setOpen] = useState(false);
  const actor = useMembers().find(({ id }) => id === event.actor_id);
  const fields = new Map(Object.entries(event.data));
  const name = NAMING_FIELDS.map((field) => fields.get(field)).find((value) => typeof value === "string");
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={cn(ROW_TARGET, "flex w-full items-center gap-3 py-2 text-left")}
      >
        <span className="w-12 shrink-0 whitespace-nowrap text-muted text-xs tabular-nums max-md:hidden">
          {event.seq}
        </span>
        <span
          className={cn("truncate font-medium max-md:flex-1 md:w-44", event.type === "action_refused" && "text-bad")}
        >
          {sentenceCase(event.type)}
        </span>
        <span className="min-w-0 flex-1 truncate text-muted max-md:hidden">{name && excerpt(name)}</span>
        <span className="flex w-24 md:w-36">
          {actor && <AgentChip handle={actor.handle} kind={actor.kind} className="font-normal" />}
        </span>
        <Time at={event.created_at} format="clock" className="text-muted text-xs" />
      </button>
      {open && (
        <div className="px-4 pt-1 pb-3">
          <CodeBlock code={JSON.stringify(event, null, 2)} language="json" />
        </div>
      )}
    </li>
  );
}
