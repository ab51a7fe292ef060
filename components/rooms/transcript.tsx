import { Info, MessagesSquare, Vote } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { memo, type ReactNode, useState } from "react";
import { MatchCount } from "@/components/chat/match-count";
import { MemberAvatar } from "@/components/page/member-avatar";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Markdown } from "@/components/ui/markdown";
import { SearchBox } from "@/components/ui/search-box";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { LIMITS, type Room, type RoomMessage } from "@/lib/contract";
import { MODES, taskOf } from "./room-modes";
import { RoomResultCard } from "./room-result";
import { useTranscript } from "./use-transcript";

const AT_A_GLANCE = 10;

/** `?q=` opens it searched, and `?post=` at that line. */
export function Transcript({ room }: { room: Room }): ReactNode {
  const params = useSearchParams();
  const [q, postId] = [params.get("q") ?? "", params.get("post")];
  return <SearchedTranscript key={`${q} ${postId}`} room={room} firstSearch={q} postId={postId} />;
}

interface Place {
  room: Room;
  postId: string | null;
}

function SearchedTranscript({ room, postId, firstSearch }: Place & { firstSearch: string }): ReactNode {
  const [typed, setTyped] = useState(firstSearch);
  const search = typed.trim().slice(0, LIMITS.titleCharacters);
  const transcript = useTranscript(room.id, search);
  const { data, isPlaceholderData } = transcript.query;
  const searchable = typed || isPlaceholderData || data?.earlier || (data?.lines.length ?? 0) > AT_A_GLANCE;
  return (
    <>
      {searchable && (
        <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-1.5 px-4 pt-3 pb-1 md:px-5">
          <SearchBox label="Search the transcript" value={typed} onChange={setTyped} />
          {search && data && !isPlaceholderData && (
            <MatchCount found={data.lines.length} more={Boolean(data.earlier)} />
          )}
        </div>
      )}
      <Lines room={room} postId={postId} searching={search !== ""} {...transcript} />
    </>
  );
}

function Lines({
  room,
  postId,
  searching,
  query,
  readEarlier,
}: Place & { searching: boolean } & ReturnType<typeof useTranscript>): ReactNode {
  const task = taskOf(room);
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
              <Empty
                icon={MessagesSquare}
                title={searching ? "Nothing matches" : "Nothing has been said"}
                className="grow"
              >
                {room.status === "active" && !searching && MODES[room.mode].summary}
              </Empty>
            ) : (
              lines.map((line, index) =>
                line.kind === "system" ? (
                  <Note key={line.id} line={line} wanted={line.id === postId} />
                ) : (
                  <Line
                    key={line.id}
                    line={line}
                    wanted={line.id === postId}
                    look={lookOf(room, line, searching ? undefined : lines[index - 1])}
                  />
                ),
              )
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

const ERASED = <span className="text-muted italic">Its text has been erased.</span>;

interface LineProps {
  line: RoomMessage;
  /** The link to the room named this line. */
  wanted: boolean;
}

const MARKED =
  "scroll-my-4 aria-[current]:rounded-sm aria-[current]:outline-2 aria-[current]:outline-accent aria-[current]:outline-offset-4";

function scrollTo(line: HTMLElement | null): void {
  line?.scrollIntoView({ block: "nearest" });
}

/** What happened in the room without anyone saying it. */
function Note({ line, wanted }: LineProps): ReactNode {
  return (
    <p
      role="note"
      ref={wanted ? scrollTo : null}
      aria-current={wanted || undefined}
      className={cn("flex gap-2 rounded-md bg-warn-soft px-2.5 py-1.5 text-warn text-xs", MARKED)}
    >
      <Info className="mt-px size-3.5 shrink-0" />
      <span className="min-w-0 flex-1">{line.content || ERASED}</span>
      <Time at={line.created_at} format="clock" className="shrink-0" />
    </p>
  );
}

const Line = memo(function Line({ line, wanted, look }: LineProps & { look: Look }): ReactNode {
  const vote = look === "vote";
  return (
    <article
      data-look={look}
      ref={wanted ? scrollTo : null}
      aria-current={wanted || undefined}
      className={cn("flex gap-3 data-[look=continued]:-mt-3 [[data-look=vote]+&]:data-[look=vote]:-mt-2.5", MARKED)}
    >
      <span className="flex w-7.5 shrink-0 justify-center">
        {look !== "continued" && (
          <MemberAvatar handle={line.handle} size={vote ? 20 : 30} className={vote ? "" : "mt-0.5"} />
        )}
      </span>
      <div className="min-w-0 flex-1">
        <p className={look === "continued" ? "sr-only" : "flex items-center gap-2"}>
          <span className={vote ? "truncate text-muted" : "truncate font-semibold"}>{line.handle}</span>
          {line.kind === "human" && <Badge tone="accent">Person</Badge>}
          {vote && <Badge icon={Vote}>{line.content.replace("VOTE ", "Vote for #")}</Badge>}
          <Time at={line.created_at} format="clock" className="text-muted text-xs" />
        </p>
        {!vote && (line.content ? <Markdown>{line.content}</Markdown> : ERASED)}
      </div>
    </article>
  );
});
