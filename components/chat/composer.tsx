import { ArrowUp, CornerUpLeft, ListPlus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { DraftFiles } from "@/components/attachments/draft-files";
import { DropZone } from "@/components/attachments/drop-zone";
import { PickFiles } from "@/components/attachments/pick-files";
import { NO_FILES, useAttaching } from "@/components/attachments/use-attaching";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FormError } from "@/components/ui/field";
import { ConnectionError } from "@/lib/client";
import { isCrewfloorError, type Message, senderName } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";
import { DraftOptions } from "./draft-options";
import { type Draft, type Route, useMessageDraft } from "./drafts";
import { extraFields, nameExtras } from "./extras";
import { ExtrasDialog } from "./extras-dialog";
import { isComposing, isSendKey } from "./is-send-key";
import { JustSent } from "./just-sent";
import { MentionList } from "./mention-list";
import { RouteLine } from "./route-line";
import { carrierOf, sendDraft } from "./send-draft";
import { useMentions } from "./use-mentions";
import { useRouting } from "./use-routing";

interface Props {
  /** The id of the office, agent or thread that is written to. */
  draftKey: string;
  /** Who gets the text unless it opens with another name. */
  recipient?: string;
  /** What is followed up unless the person chooses another message. */
  following?: Message | undefined;
  /** Brings what was just sent into sight. Without it, the composer shows that itself. */
  reveal?: ((messageIds: string[]) => void) | undefined;
  className?: string;
}

export function Composer({ draftKey, recipient, following, reveal, className }: Props): ReactNode {
  const { api } = useOffice();
  const { draft, edit: keep, editFiles, settle } = useMessageDraft(draftKey);
  const files = useAttaching(draft.files ?? NO_FILES, editFiles);
  const routing = useRouting(draft, recipient, following);
  const route = routing.route.kind === "problem" ? null : routing.route;
  const replying = Boolean(draft.replyToId ?? following);
  const input = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  const [attaching, setAttaching] = useState(false);
  const [sentIds, setSentIds] = useState<string[]>([]);

  const send = useAction(
    async (tried: Route) => {
      const whole = { ...draft, files: await files.ready() };
      keep({ tried });
      const ids = await sendDraft(api, whole, tried).catch((error: unknown) => {
        if (wasRefused(error)) keep({});
        throw error;
      });
      settle(whole);
      return ids;
    },
    { inline: true, onDone: reveal ?? setSentIds },
  );

  function edit(change: Partial<Draft>): void {
    if (send.isError) send.reset();
    keep(change);
  }

  const mentions = useMentions(input, { members: routing.others, everyone: !replying }, (text) => edit({ text }));
  const completing = mentions.offered.length > 0;
  const carrier = route ? carrierOf(route) : "other";
  const sendable = route && (route.content || files.any) ? route : null;
  const attached = carrier ? nameExtras(extraFields(draft.extras, carrier)) : [];

  useEffect(() => {
    if (draft.replyToId) input.current?.focus();
  }, [draft.replyToId]);

  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    if (sendable && !send.isPending) send.mutate(sendable);
  }

  const stopReplying = (): void => edit({ replyToId: null, answering: null });

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || mentions.handleKey(event)) return;
    if (isSendKey(event)) submit(event);
    // With text in the box, a slip of the finger would turn a reply into a broadcast.
    if (event.key === "Escape" && !draft.text) stopReplying();
  }

  return (
    <>
      <form onSubmit={submit} className={cn("relative flex min-w-0 flex-col gap-1.5", className)}>
        {completing && <MentionList id={`${id}-handles`} mentions={mentions} />}
        {!reveal && <JustSent ids={sentIds} />}
        <FormError error={send.error} />
        <DropZone
          attaching={files}
          className="rounded-xl border border-line-strong bg-raised shadow-card transition-colors has-[textarea:focus]:border-accent"
        >
          {draft.replyToId && <Replying to={routing.replyTo} onCancel={stopReplying} />}
          <DraftFiles attaching={files} className="px-1.5 pt-1.5" />
          <div className="flex items-start">
            <textarea
              ref={input}
              rows={1}
              aria-label="Message"
              aria-describedby={`${id}-route`}
              aria-autocomplete="list"
              aria-controls={completing ? `${id}-handles` : undefined}
              aria-activedescendant={completing ? `${id}-handles-${mentions.active}` : undefined}
              placeholder={recipient || replying ? "Write a message…" : "Write a message, or @ to ask an agent…"}
              value={draft.text}
              onChange={(event) => {
                edit({ text: event.target.value });
                mentions.track();
              }}
              onClick={mentions.track}
              onKeyUp={(event) => /^(Arrow(Left|Right)|Home|End)$/.test(event.key) && mentions.track()}
              onBlur={mentions.close}
              onKeyDown={onKeyDown}
              className="field-sizing-content block max-h-40 min-h-10 w-full min-w-0 resize-none bg-transparent pr-1 pl-3 pt-2.5 pb-1 outline-none placeholder:text-muted max-md:text-base"
            />
            <PickFiles attaching={files} className="mt-1.5 mr-1.5" />
          </div>
          <div className="@container flex items-center gap-1 p-1.5">
            <DraftOptions draft={draft} route={route} attached={attached.length > 0} edit={edit} />
            <IconButton
              type="submit"
              label="Send"
              icon={ArrowUp}
              size="sm"
              variant="primary"
              disabled={!sendable}
              busy={send.isPending}
              className="ml-auto"
            />
          </div>
        </DropZone>
        <div className="flex items-start justify-between gap-2">
          <div className="flex min-h-8 min-w-0 flex-1 flex-col gap-1">
            <RouteLine id={`${id}-route`} draft={draft} edit={edit} routing={routing} completing={completing} />
          </div>
          {carrier && (
            <Button
              size="sm"
              variant="ghost"
              icon={ListPlus}
              onClick={() => setAttaching(true)}
              className={cn(
                "-my-1 h-6 max-w-2/5 gap-1 px-1.5 text-2xs [&>svg]:size-3",
                attached.length > 0 && "text-accent",
              )}
            >
              <span className="truncate">{attached.length > 0 ? `Attached: ${attached.join(", ")}` : "Attach"}</span>
            </Button>
          )}
        </div>
      </form>
      {/* Outside the form, because React passes a submit up through a portal, and that would send the message. */}
      {attaching && carrier && (
        <ExtrasDialog
          draftKey={draftKey}
          extras={draft.extras}
          carrier={carrier}
          attaching={files}
          // A job would drop them, if the draft were readdressed to an agent.
          onSave={(extras) => edit({ extras, type: draft.type === "job" ? "request" : draft.type })}
          onClose={() => setAttaching(false)}
        />
      )}
    </>
  );
}

/** After any other failure the message may have been stored. */
function wasRefused(error: unknown): boolean {
  return isCrewfloorError(error) && !(error instanceof ConnectionError) && error.status < 500;
}

function Replying({ to, onCancel }: { to: Message | undefined; onCancel(): void }): ReactNode {
  return (
    <div className="flex items-center gap-1.5 border-b py-0.5 pr-1.5 pl-3 text-muted text-xs">
      <CornerUpLeft className="size-3.5 shrink-0" />
      <span className="min-w-0 flex-1 truncate">
        <b className="font-medium text-ink">{to && senderName(to)}</b> {to ? excerpt(to.content) : "An earlier message"}
      </span>
      <IconButton label="Stop replying" icon={X} size="sm" onClick={onCancel} />
    </div>
  );
}
