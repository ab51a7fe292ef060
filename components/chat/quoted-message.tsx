import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Message, senderName } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";

/** One line of the message that is replied to. It is fetched only if the list at hand lacks it. */
export function QuotedMessage({ id, known }: { id: string; known: Message | undefined }): ReactNode {
  const { api, slug } = useOffice();
  const { data } = useQuery({ queryKey: [slug, "quote", id], queryFn: () => api.getMessage(id), enabled: !known });
  const quoted = known ?? data;
  return (
    <blockquote className="h-4 truncate border-line-strong border-l-2 pl-2 text-muted text-xs">
      {quoted
        ? `${senderName(quoted)}: ${quoted.erased_at ? "erased" : excerpt(quoted.content, 100)}`
        : "An earlier message"}
    </blockquote>
  );
}
