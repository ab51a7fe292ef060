import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { FormError, Textarea } from "@/components/ui/field";
import type { Room } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";

export function RoomComposer({ room }: { room: Room }): ReactNode {
  const { api, me } = useOffice();
  const [text, setText] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const post = useAction(
    async (content: string) => {
      await api.postInRoom(room.id, { content });
      // What was typed while it was being sent is the start of the next message.
      setText((now) => (now.startsWith(content) ? now.slice(content.length) : now));
    },
    { inline: true },
  );

  function send(): void {
    if (text.trim() && !post.isPending) post.mutate(text);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends a composition before the Enter that confirms it, which then carries only the code 229.
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    send();
  }

  function mention(handle: string): void {
    setText((now) => `${now}${/\S$/.test(now) ? " " : ""}@${handle} `);
    box.current?.focus();
  }

  const askable = room.mode === "peer_to_peer" ? room.participant_handles.filter((handle) => handle !== me.handle) : [];
  return (
    <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-2 px-4 pt-1 pb-4 md:px-5">
      <FormError error={post.error} />
      <div className="rounded-xl border border-line-strong bg-raised shadow-card transition-colors has-[textarea:focus-visible]:border-accent">
        <Textarea
          ref={box}
          aria-label="Message to the room"
          rows={2}
          placeholder={
            askable.length > 0 ? "Say something, or @mention someone to ask them" : "Say something to the room"
          }
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
          className="field-sizing-content max-h-40 min-h-11 resize-none border-0 bg-transparent px-3 pt-2.5 outline-none"
        />
        <div className="flex items-start gap-2 p-1.5">
          <div className="-m-1 flex min-w-0 flex-1 gap-0.5 overflow-x-auto p-1">
            {askable.map((handle) => (
              <Button key={handle} size="sm" variant="ghost" className="px-1.5" onClick={() => mention(handle)}>
                @{handle}
              </Button>
            ))}
          </div>
          <Button size="sm" variant="primary" disabled={!text.trim()} busy={post.isPending} onClick={send}>
            Send
          </Button>
        </div>
      </div>
    </div>
  );
}
