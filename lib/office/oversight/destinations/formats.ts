import { Webhook as Signer } from "standardwebhooks";
import type { DestinationRow, OfficeRow } from "@/db/schema";
import { clip, type WebhookFormat } from "@/lib/contract";
import type { OutboundPost, Services } from "@/lib/office/core/context";
import { pushPost } from "./push-message";

/** With an office's name it stays far below Discord's 2,000 characters, and the 4 KB of ntfy and of push. */
const LINE_CHARACTERS = 240;
const JSON_TYPE = { "Content-Type": "application/json" };

/** What a person is told. `path` is from the office's own page onwards. */
export interface Line {
  text: string;
  path: string;
}

/** Puts anyone's words on one line, in which nothing is reordered and no address becomes a link. */
function inert(text: string): string {
  const flat = text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim();
  return clip(flat.replace(/:\/\//g, "[:]//").replace(/\b(www|discord)\./gi, "$1[.]"), LINE_CHARACTERS);
}

type Content = Omit<OutboundPost, "url">;

const CHAT: Record<Exclude<WebhookFormat, "json">, (line: string, link: string) => Content> = {
  slack(line, link) {
    const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    const open = `<${link}|Open>`;
    // Slack has no escape for `*` or `_`, so the words go as plain text. `text` is only for its notifications.
    const blocks = [
      { type: "section", text: { type: "plain_text", text: escaped, emoji: false } },
      { type: "context", elements: [{ type: "mrkdwn", text: open }] },
    ];
    return { headers: JSON_TYPE, body: JSON.stringify({ text: `${escaped} ${open}`, blocks, unfurl_links: false }) };
  },
  discord(line, link) {
    const escaped = line.replace(/[\\*_~`|<>#[\]()]/g, "\\$&");
    // Angle brackets keep Discord from previewing the link.
    const message = { content: `${escaped} <${link}>`, allowed_mentions: { parse: [] } };
    return { headers: JSON_TYPE, body: JSON.stringify(message) };
  },
  ntfy: (line, link) => ({
    headers: { "Content-Type": "text/plain; charset=utf-8", Title: "Crewfloor", Click: link },
    // Its Android app makes a link of a bare name or IP address too, and cannot be told not to.
    body: `${line.replace(/(?<=\S)\.(?=\p{L}|\d+\.\d+\.\d)/gu, "[.]")} ${link}`,
  }),
};

/** A line, for a chat or a device. */
export function linePost(
  { outbound, signingKey }: Services,
  office: Pick<OfficeRow, "slug" | "name">,
  destination: DestinationRow,
  line: Line,
): OutboundPost {
  const origin = outbound.publicUrl ?? destination.origin;
  const path = `/office/${encodeURIComponent(office.slug)}${line.path}`;
  const [title, body] = [clip(inert(office.name), 60), inert(line.text)];
  if (destination.format === "push")
    return pushPost(destination, { title, body, url: path, tag: path }, { origin, signingKey });
  const content = CHAT[destination.format as keyof typeof CHAT](`${title}: ${body}`, origin + path);
  return { url: destination.url, ...content };
}

/** `id` is the same for each attempt at one event, so a receiver can drop repeats by it. */
export function signedPost({ url, secret }: DestinationRow, id: string, now: Date, event: object): OutboundPost {
  const body = JSON.stringify(event);
  const signature = {
    "webhook-id": id,
    "webhook-timestamp": Math.floor(now.getTime() / 1000),
    "webhook-signature": new Signer(secret).sign(id, now, body),
  };
  return { url, headers: { ...JSON_TYPE, ...signature }, body };
}
