import { useQuery } from "@tanstack/react-query";
import { LoaderCircle, ScrollText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Markdown } from "@/components/ui/markdown";
import { Section } from "@/components/ui/section";
import { Empty, Loaded } from "@/components/ui/states";
import type { Message, TranscriptEntry, Turn } from "@/lib/contract";
import { useFrames, useOffice } from "@/lib/dashboard/office-context";
import { hasPhrase } from "@/lib/dashboard/text-search";
import { EntryList } from "./entry-list";
import { FollowUp } from "./follow-up";
import { shownOf, useEntries } from "./use-entries";

/** A program that writes no transcript may still report activity. */
function fromActivity({ activity }: Turn, q: string | undefined): TranscriptEntry[] {
  const none = { input: null, input_bytes: 0, text_start: 0, text_bytes: 0, cut: false, status: null, exit_code: null };
  return activity
    .map(({ kind, text, created_at }, index): TranscriptEntry => {
      const shown =
        kind === "text" ? { kind, text } : ({ kind: "log", text: kind === "tool" ? `› ${text}` : text } as const);
      return {
        ...none,
        ...shown,
        number: index + 1,
        title: null,
        message_id: null,
        created_at,
        updated_at: created_at,
      };
    })
    .filter(({ text }) => !q || hasPhrase(text, q));
}

export function TurnLog({ turn, q }: { turn: Turn; q: string | undefined }): ReactNode {
  const { refresh } = useOffice();
  const { query, loadOlder } = useEntries(turn, q);
  const hasNone = query.data?.revision === 0;
  useFrames((frames) => {
    if (hasNone && frames.some(({ type, data }) => type === "turn_activity" && data.turn_id === turn.id))
      refresh(["turns"]);
  });
  const live = turn.status === "live";
  return (
    <Loaded query={query}>
      {(read) => {
        const entries = hasNone ? fromActivity(turn, q) : shownOf(read);
        const { older } = read;
        const more = older === null ? undefined : (): void => loadOlder.mutate(older);
        return (
          <EntryList
            key={q}
            turnId={turn.id}
            entries={entries}
            live={live}
            onNearStart={loadOlder.isPending || loadOlder.isError || query.isPlaceholderData ? undefined : more}
            before={
              <>
                {more && loadOlder.isError && (
                  <Button size="sm" onClick={more}>
                    Earlier steps did not load. Try again
                  </Button>
                )}
                {entries.length === 0 && q && <Empty icon={SearchX} title="Nothing matches" />}
                {entries.length === 0 && !q && !live && !turn.output && !turn.error && (
                  <Empty icon={ScrollText} title="There is no transcript">
                    The agent reported nothing, or it has been erased.
                  </Empty>
                )}
              </>
            }
            after={!q && <Ending turn={turn} entries={entries} />}
          />
        );
      }}
    </Loaded>
  );
}

/** What was written to steer this turn and is not in it, because it is on its way or is left for the next. */
function useUntaken(turn: Turn, entries: TranscriptEntry[]): Message[] {
  const { request_id, agent_id, created_at, ended_at } = turn;
  const { data = [] } = useQuery({ ...useOffice().queries.thread(request_id ?? ""), enabled: request_id !== null });
  return data.filter(
    (message) =>
      message.to_agent_id === agent_id &&
      (message.steering === "waiting" || message.steering === "next_turn") &&
      message.created_at > created_at &&
      (ended_at === null || message.created_at <= ended_at || message.delivery_state === "queued") &&
      !entries.some(({ message_id }) => message_id === message.id),
  );
}

function Ending({ turn, entries }: { turn: Turn; entries: TranscriptEntry[] }): ReactNode {
  const { status, output, error } = turn;
  const lastWords = entries.findLast(({ kind }) => kind === "text")?.text.trim();
  return (
    <div className="flex flex-col gap-3 pt-1.5">
      {status === "live" && (
        <p className="flex items-center gap-2 text-muted text-xs">
          <LoaderCircle className="size-3.5 animate-spin" />
          Working
        </p>
      )}
      {output && !(lastWords && output.trim().endsWith(lastWords)) && (
        <Section title="Output">
          <Markdown>{output}</Markdown>
        </Section>
      )}
      <AttachmentList files={turn.attachments} />
      {error && (
        <Section title="Why it ended">
          <CodeBlock code={error} className="text-bad" />
        </Section>
      )}
      <div role="status" className="flex flex-col gap-3">
        {useUntaken(turn, entries).map((message) => (
          <FollowUp key={message.id} message={message} />
        ))}
      </div>
    </div>
  );
}
