import { ArrowUp, CornerUpLeft, Paperclip, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FormError } from "@/components/ui/field";
import { handleKey, type Message } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { useMembers, useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";
import { addressDraft } from "./address-draft";
import { DraftOptions } from "./draft-options";
import { type Draft, EMPTY_DRAFT, editDraft, settleDraft, useDrafts } from "./drafts";
import { extraFields, nameExtras } from "./extras";
import { ExtrasDialog } from "./extras-dialog";
import { MentionList } from "./mention-list";
import { carrierOf, describeSending, sendDraft } from "./send-draft";
import { useMentions } from "./use-mentions";

interface Props {
  /** The id of the office, agent or thread that is written to. */
  draftKey: string;
  /** Who gets text that names nobody, in place of the office's default agent. */
  recipient?: string;
  /** What is followed up unless the person chooses another message. */
  following?: Message | undefined;
  onSent?: () => void;
  className?: string;
}

export function Composer({ draftKey, recipient, following, onSent, className }: Props): ReactNode {
  const { api, me, office } = useOffice();
  const stored = useDrafts((drafts) => drafts[draftKey] ?? EMPTY_DRAFT);
  const draft = { ...stored, replyTo: stored.replyTo ?? following ?? null };
  const edit = (change: Partial<Draft>): void => editDraft(draftKey, change);
  const input = useRef<HTMLTextAreaElement>(null);
  const id = useId();

  const others = useMembers().filter((member) => member.kind !== "system" && member.id !== me.id);
  const preferred = office.settings.default_agent;
  const byDefault = others.find((member) => [member.id, handleKey(member.handle)].includes(handleKey(preferred ?? "")));
  const addressed = addressDraft(draft.text, {
    handles: others.map(({ handle }) => handle),
    myId: me.id,
    fallback: recipient ?? byDefault?.handle ?? preferred,
    replyTo: draft.replyTo,
  });
  const ready = addressed.kind !== "unknown" && addressed.content !== "" ? addressed : null;
  const mentions = useMentions(input, others, (text) => edit({ text }));
  const completing = mentions.offered.length > 0;
  const [attaching, setAttaching] = useState(false);
  const carrier = carrierOf(draft, addressed);
  const attached = carrier ? nameExtras(extraFields(draft.extras, carrier)) : [];

  const send = useAction(
    async (to: NonNullable<typeof ready>) => {
      await sendDraft(api, draft, to);
      settleDraft(draftKey, draft);
    },
    { inline: true, onDone: onSent },
  );

  useEffect(() => {
    if (stored.replyTo) input.current?.focus();
  }, [stored.replyTo]);

  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    if (ready && !send.isPending) send.mutate(ready);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends the composition before the Enter that confirms it, and marks that key only by the code 229.
    if (event.nativeEvent.isComposing || event.keyCode === 229 || mentions.handleKey(event)) return;
    if (event.key === "Enter" && !event.shiftKey) submit(event);
    if (event.key === "Escape") edit({ replyTo: null });
  }

  return (
    <>
      <form onSubmit={submit} className={cn("relative flex min-w-0 flex-col gap-1.5", className)}>
        {completing && <MentionList id={`${id}-handles`} mentions={mentions} />}
        <FormError error={send.error} />
        <div className="rounded-xl border border-line-strong bg-raised shadow-card transition-colors has-[textarea:focus]:border-accent">
          {stored.replyTo && <Replying to={stored.replyTo} onCancel={() => edit({ replyTo: null })} />}
          <textarea
            ref={input}
            rows={1}
            aria-label="Message"
            aria-describedby={`${id}-route`}
            aria-autocomplete="list"
            aria-controls={completing ? `${id}-handles` : undefined}
            aria-activedescendant={completing ? `${id}-handles-${mentions.active}` : undefined}
            placeholder={recipient || draft.replyTo ? "Write a message…" : "Write a message, or @ to ask an agent…"}
            value={draft.text}
            onChange={(event) => {
              edit({ text: event.target.value });
              mentions.track();
            }}
            onClick={mentions.track}
            onKeyUp={(event) => /^(Arrow(Left|Right)|Home|End)$/.test(event.key) && mentions.track()}
            onBlur={mentions.close}
            onKeyDown={onKeyDown}
            className="field-sizing-content block max-h-40 min-h-10 w-full resize-none bg-transparent px-3 pt-2.5 pb-1 outline-none placeholder:text-muted max-md:text-base"
          />
          <div className="@container flex items-center gap-1 p-1.5">
            <DraftOptions draft={draft} kind={addressed.kind} attached={attached.length > 0} edit={edit} />
            <IconButton
              type="submit"
              label="Send"
              icon={ArrowUp}
              size="sm"
              variant="primary"
              disabled={!ready}
              busy={send.isPending}
              className="ml-auto"
            />
          </div>
        </div>
        <div className="flex items-center justify-between gap-2">
          <p
            id={`${id}-route`}
            className={cn(
              "truncate px-1 text-2xs",
              addressed.kind === "unknown" && !completing ? "text-bad" : "text-muted",
            )}
          >
            {addressed.kind === "unknown" && completing ? "Choose who to ask" : describeSending(draft, addressed)}
          </p>
          {carrier && (
            <Button
              size="sm"
              variant="ghost"
              icon={Paperclip}
              onClick={() => setAttaching(true)}
              className={cn(
                "-my-1 h-6 max-w-3/5 gap-1 px-1.5 text-2xs [&>svg]:size-3",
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
          extras={draft.extras}
          carrier={carrier}
          // A job would drop them, if the draft were readdressed to an agent.
          onSave={(extras) => edit({ extras, type: draft.type === "job" ? "request" : draft.type })}
          onClose={() => setAttaching(false)}
        />
      )}
    </>
  );
}

function Replying({ to, onCancel }: { to: Message; onCancel(): void }): ReactNode {
  return (
    <div className="flex items-center gap-1.5 border-b py-0.5 pr-1.5 pl-3 text-muted text-xs">
      <CornerUpLeft className="size-3.5 shrink-0" />
      <span className="min-w-0 flex-1 truncate">
        <b className="font-medium text-ink">{to.from_handle}</b> {excerpt(to.content)}
      </span>
      <IconButton label="Stop replying" icon={X} size="sm" onClick={onCancel} />
    </div>
  );
}
