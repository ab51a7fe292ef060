import { MessagesSquare, Vote } from "lucide-react";
import { memo, type ReactNode } from "react";
import { MemberAvatar } from "@/components/page/member-avatar";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Room, RoomMessage } from "@/lib/contract";
import { useMembers } from "@/lib/dashboard/office-context";
import { MODES, taskOf } from "./room-modes";
import { RoomResultCard } from "./room-result";
import { useTranscript } from "./use-transcript";

export function Transcript({ room }: { room: Room }): ReactNode {
  const { query, readEarlier } = useTranscript(room.id);
  const task = taskOf(room);
  const people = new Set(useMembers().flatMap(({ id, kind }) => (kind === "human" ? [id] : [])));
  return (
    // Reversed, a scroller starts at its end and stays there as it grows; the browser holds it still anywhere else.
    <div
      role="log"
      aria-label="Transcript"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
      tabIndex={0}
      className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2"
    >
      <div className="mx-auto flex w-full max-w-3xl shrink-0 grow flex-col gap-4 p-4 md:p-5">
        {task && (
          <div className="rounded-lg border bg-canvas px-3.5 py-2.5">
            <p className="font-medium text-muted text-xs">Task</p>
            <Markdown>{task}</Markdown>
          </div>
        )}
        {query.data?.earlier && (
          <ActionButton variant="ghost" className="self-center" run={readEarlier}>
            Show earlier
          </ActionButton>
        )}
        <Loaded query={query}>
          {({ lines }) =>
            lines.length === 0 ? (
              <Empty icon={MessagesSquare} title="Nothing has been said" className="grow">
                {room.status === "active" && MODES[room.mode].summary}
              </Empty>
            ) : (
              lines.map((line, index) => (
                <Line
                  key={line.id}
                  line={line}
                  person={people.has(line.agent_id)}
                  look={lookOf(room, line, lines[index - 1])}
                />
              ))
            )
          }
        </Loaded>
        {room.status === "ended" && <RoomResultCard room={room} />}
      </div>
    </div>
  );
}

type Look = "speech" | "continued" | "vote";

const SAME_BREATH_MS = 120_000;

const isBareVote = (room: Room, { content }: RoomMessage): boolean =>
  room.mode === "swarm" && /^VOTE \d{1,9}$/.test(content);

function lookOf(room: Room, line: RoomMessage, before: RoomMessage | undefined): Look {
  if (isBareVote(room, line)) return "vote";
  if (before?.agent_id !== line.agent_id || isBareVote(room, before)) return "speech";
  return Date.parse(line.created_at) - Date.parse(before.created_at) < SAME_BREATH_MS ? "continued" : "speech";
}

const Line = memo(function Line({ line, person, look }: { line: RoomMessage; person: boolean; look: Look }): ReactNode {
  const vote = look === "vote";
  return (
    <article
      data-look={look}
      className="flex gap-3 data-[look=continued]:-mt-3 [[data-look=vote]+&]:data-[look=vote]:-mt-2.5"
    >
      <span className="flex w-7.5 shrink-0 justify-center">
        {look !== "continued" && (
          <MemberAvatar handle={line.handle} size={vote ? 20 : 30} className={vote ? "" : "mt-0.5"} />
        )}
      </span>
      <div className="min-w-0 flex-1">
        <p className={look === "continued" ? "sr-only" : "flex items-center gap-2"}>
          <span className={vote ? "truncate text-muted" : "truncate font-semibold"}>{line.handle}</span>
          {person && <Badge tone="accent">Person</Badge>}
          {vote && <Badge icon={Vote}>{line.content.replace("VOTE ", "Vote for #")}</Badge>}
          <Time at={line.created_at} format="clock" className="text-muted text-xs" />
        </p>
        {!vote && <Markdown>{line.content}</Markdown>}
      </div>
    </article>
  );
});
