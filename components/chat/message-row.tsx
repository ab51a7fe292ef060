import { MessagesSquare } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Badge, PriorityBadge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Time } from "@/components/ui/time";
import { type Message, senderName } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import { useCanDecide } from "@/lib/dashboard/office-context";
import { inspect } from "@/lib/dashboard/panels";
import { EraseButton } from "./erase-button";
import { MessageBody } from "./message-body";
import { MessageState } from "./message-state";
import { QuotedMessage } from "./quoted-message";
import { ReplyButton } from "./reply-button";
import { useReadWhenSeen } from "./use-read-when-seen";

interface Props {
  message: Message;
  /** The message that it replies to, if that is at hand. */
  quoted?: Message | undefined;
  /** The draft that Reply writes to. Without one there is no Reply. */
  draftKey?: string;
  inThread?: boolean;
  className?: string | false;
}

export const MessageRow = memo(function MessageRow({
  message,
  quoted,
  draftKey,
  inThread,
  className,
}: Props): ReactNode {
  const { from_handle, from_kind, to_handle, topic, severity, priority } = message;
  const canReply = useCanDecide() && draftKey;
  const row = useReadWhenSeen(message);
  return (
    <article
      ref={row}
      className={cn(
        "group flex gap-2.5 px-4 pt-2.5 pb-1.5 hover:bg-canvas",
        priority === "urgent" && "shadow-[inset_2px_0_var(--color-bad)]",
        className,
      )}
    >
      <Avatar handle={from_handle} kind={from_kind} size={28} className="mt-0.5" />
      <div className="flex min-w-0 flex-1 flex-col gap-0.5">
        <div className="flex items-center gap-1.5">
          <span className="truncate font-semibold">{senderName(message)}</span>{" "}
          {from_kind === "human" && (
            <Badge tone="accent" className="h-4 px-1">
              Person
            </Badge>
          )}{" "}
          <span className="text-muted">→</span>{" "}
          <span className="truncate font-medium text-muted">{to_handle ?? (topic ? `#${topic}` : "everyone")}</span>
          <span className="ml-auto flex shrink-0 items-center gap-1.5">
            {severity && severity !== "info" && (
              <Badge tone={severity === "critical" ? "bad" : "warn"}>{sentenceCase(severity)}</Badge>
            )}
            <PriorityBadge priority={priority} />
            <Time at={message.created_at} format="clock" className="text-2xs text-muted" />
          </span>
        </div>
        {message.reply_to && <QuotedMessage id={message.reply_to} known={quoted} />}
        <MessageBody message={message} />
        <div className="flex min-h-6 flex-wrap items-center gap-x-2 text-2xs text-muted">
          {sentenceCase(message.message_type)}
          <MessageState message={message} />
          <span className="ml-auto flex pointer-fine:opacity-0 focus-within:opacity-100 group-hover:opacity-100">
            <EraseButton message={message} />
            {canReply && <ReplyButton message={message} draftKey={draftKey} />}
            {!inThread && (
              <IconButton
                label="Open thread"
                icon={MessagesSquare}
                onClick={() => inspect("thread", message.id)}
                className="size-6"
              />
            )}
          </span>
        </div>
      </div>
    </article>
  );
});
