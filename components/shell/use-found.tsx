import { useQuery } from "@tanstack/react-query";
import { SquareKanban } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { MarkedText } from "@/components/history/marked-text";
import { textOf } from "@/components/history/search-snippet";
import { Avatar } from "@/components/ui/avatar";
import { senderName } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import type { PaletteCommand } from "./use-commands";

const TYPING_PAUSE_MS = 200;
const OF_EACH_KIND = 4;
/** A row is one line, and on a phone a short one. */
const CHARACTERS_BEFORE = 14;

export interface Found {
  groups: Record<string, PaletteCommand[]>;
  searching: boolean;
  error: Error | null;
}

/** The newest jobs, messages and room posts that have the words, by heading. */
export function useFound(words: string): Found {
  const { api, path, office } = useOffice();
  const router = useRouter();
  const [asked, setAsked] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setAsked(words), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [words]);

  const { data, isFetching, error } = useQuery({
    // No event refreshes this key, so the rows stay where they are while someone chooses.
    queryKey: ["palette", office.id, asked],
    async queryFn() {
      const query = { q: asked, limit: OF_EACH_KIND };
      const [jobs, messages, posts] = await Promise.all([
        api.listJobs(query),
        api.listMessages(query),
        api.listRoomPosts(query),
      ]);
      return { jobs: jobs.data, messages: messages.data, posts: posts.data };
    },
    enabled: asked !== "",
    gcTime: 0,
  });
  // Enter must not open what other words found.
  if (asked !== words) return { groups: {}, searching: words !== "", error: null };
  if (!data) return { groups: {}, searching: isFetching, error };

  const go = (to: string) => (): void => router.push(`${path}/${to}`);
  const quote = (text: string): PaletteCommand["quote"] => (
    <MarkedText text={text} wanted={words} lead={CHARACTERS_BEFORE} />
  );
  const groups: Found["groups"] = {
    Jobs: data.jobs.map(({ id, number, title, status }) => ({
      label: `#${number} ${title}`,
      detail: sentenceCase(status),
      icon: <SquareKanban />,
      run: go(`jobs?job=${id}`),
    })),
    Messages: data.messages.map((message) => ({
      label: senderName(message),
      quote: quote(textOf(message)),
      icon: <Avatar handle={message.from_handle} kind={message.from_kind} />,
      run: go(`history/threads/${message.id}`),
    })),
    "Room posts": data.posts.map(({ id, session_id, room_title, handle, kind, content }) => ({
      label: `${handle} in ${room_title}`,
      quote: quote(content),
      icon: <Avatar handle={handle} kind={kind} />,
      run: go(`rooms/${session_id}?${new URLSearchParams({ q: words, post: id })}`),
    })),
  };
  return { groups, searching: false, error };
}
