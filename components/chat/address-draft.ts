import { handleKey, type Message, rankByLikeness } from "@/lib/contract";

export interface DraftSetting {
  /** Everyone who can be written to. */
  handles: string[];
  myId: string;
  /** Who gets text that names nobody. */
  fallback: string | null;
  replyTo: Message | null;
}

export type Addressed =
  | { kind: "direct"; to: string; content: string }
  | { kind: "answer"; to: string; content: string; requestId: string }
  | { kind: "broadcast"; content: string }
  | { kind: "unknown"; name: string; suggestion: string | undefined };

/** A partner's agent, `any:` or `sandbox:`, which only the server can resolve. */
const INDIRECT = /^(?:any:|sandbox:|[\w-]+\/)[^\s,:]+/i;

/** Where a person's text will go. The composer shows this before sending, and sends exactly this. */
export function addressDraft(draft: string, setting: DraftSetting): Addressed {
  const text = draft.trim();
  const word = /^@(\S+)/.exec(text)?.[1];
  if (!word) return unaddressed(text, setting);

  const named = INDIRECT.exec(word)?.[0] ?? openingHandle(word, [...setting.handles, "all"]);
  if (!named) {
    const name = word.replace(/[,:]$/, "");
    return {
      kind: "unknown",
      name,
      suggestion: rankByLikeness(name, setting.handles).find(({ close }) => close)?.name,
    };
  }
  const content = text.slice(1 + word.length).trim();
  if (named === "all") return { kind: "broadcast", content };
  // What is joined to the handle may be a mere suffix, as in "@백엔드님", or the whole task, in a script without spaces.
  const joined = word
    .normalize("NFC")
    .slice(named.length)
    .replace(/^[,:，：、]/, "");
  return toward(named, joined ? text.normalize("NFC") : content, setting);
}

/** The longest handle that the word opens with, unless the word goes on as a longer name or a domain would. */
function openingHandle(word: string, handles: string[]): string | undefined {
  const key = handleKey(word);
  return handles
    .filter((handle) => key.startsWith(handleKey(handle)))
    .filter((handle) => !/^(?:[\w-]|\.[a-z])/.test(key.slice(handleKey(handle).length)))
    .sort((a, b) => b.length - a.length)[0];
}

function unaddressed(content: string, setting: DraftSetting): Addressed {
  const { replyTo, myId, fallback } = setting;
  const fromOther = replyTo && replyTo.from_agent_id !== myId && replyTo.from_kind !== "system";
  const party = fromOther ? replyTo.from_handle : replyTo?.to_agent_id !== myId && replyTo?.to_handle;
  const to = party || fallback;
  return to ? toward(to, content, setting) : { kind: "broadcast", content };
}

function toward(to: string, content: string, { replyTo, myId }: DraftSetting): Addressed {
  const answers = replyTo?.open && replyTo.to_agent_id === myId && replyTo.from_handle === to;
  return answers ? { kind: "answer", to, content, requestId: replyTo.id } : { kind: "direct", to, content };
}
