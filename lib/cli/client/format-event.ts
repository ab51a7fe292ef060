import { stripVTControlCharacters } from "node:util";
import { type Message, type OfficeEvent, senderName } from "../../contract";
import { widthOf, wrap } from "../output/width";
import { paint, printable, type Style } from "../terminal";

const LOUD: Record<string, Style> = { high: "yellow", warning: "yellow", urgent: "red", critical: "red" };

const TIME_WIDTH = "00:00:00 ".length;

/** Later lines of a text are indented, so that none can pass for an event of its own. */
const CONTINUATION = `${" ".repeat(TIME_WIDTH)}│ `;

/** One entry of `crewfloor tail`. Bookkeeping, such as claims and acknowledgements, has none without `all`. */
export function formatEvent(event: OfficeEvent, { all }: { all: boolean | undefined }): string | undefined {
  const entry = describe(event) ?? (all ? paint("dim", event.type) : undefined);
  return entry && `${paint("dim", new Date(event.created_at).toTimeString().slice(0, 8))} ${entry}`;
}

function describe({ type, data }: OfficeEvent): string | undefined {
  switch (type) {
    case "agent_message":
    case "agent_broadcast":
      return describeMessage(data);
    case "message_cancelled":
      return entry("cancelled", `the ${data.message_type} from ${data.from_handle} to ${data.to_handle ?? "all"}`);
    case "job_created":
    case "job_updated":
      return entry("job", `${data.title} (${data.status}, ${data.agent_handle ?? "unowned"})`);
    case "handoff_request":
    case "handoff_accepted":
    case "handoff_rejected":
    case "handoff_cancelled":
    case "handoff_completed":
      return entry("handoff", `${data.from_handle} → ${data.to_handle}: ${data.job_title} (${data.status})`);
    case "collaboration_invite":
    case "collaboration_ended":
      return entry("room", `${data.title} (${data.status})`);
    case "collaboration_message":
      return entry("room", `${data.handle}: ${data.content}`);
    case "approval_requested":
    case "approval_allowed":
    case "approval_denied":
      return entry("approval", `${data.agent_handle}: ${data.title} (${data.status})`);
    case "approval_revoked":
      return entry("approval", `${data.agent_handle}: ${data.title} (revoked)`);
    case "agent_created":
    case "agent_removed":
      return entry("agent", `${data.handle} was ${type === "agent_created" ? "added" : "removed"}`);
    case "budget_exceeded":
      return entry("needs you", `${data.handle} has spent its budget for today`);
    case "office_budget_exceeded":
      return entry("needs you", "the office has spent its budget for today");
    case "job_budget_exceeded":
      return entry("needs you", `job ${data.number} has spent its budget`);
    case "chain_held":
      return entry("needs you", "a chain of messages has reached its limit");
    case "delivery_dead_lettered":
      return entry("needs you", `message ${data.message_id} is a dead letter`);
    default:
      return undefined;
  }
}

function describeMessage(message: Message): string {
  const to = message.to_handle ?? (message.topic ? `#${message.topic}` : "all");
  const marks = [message.message_type, message.priority, message.severity ?? "info"]
    .filter((mark) => !["notification", "broadcast", "normal", "info"].includes(mark))
    .map((mark) => ` ${paint(LOUD[mark] ?? "dim", `[${mark}]`)}`);
  // An event that 0.1.0 logged has no such list.
  const files = (message.attachments ?? []).map(({ name }) => `Attached: ${JSON.stringify(name)}`);
  const text = [message.subject, message.content, ...files].filter(Boolean).join("\n");
  return headed(`${paint("bold", printable(`${senderName(message)} → ${to}`))}${marks.join("")}: `, text);
}

function entry(label: string, text: string): string {
  return headed(`${paint(label === "needs you" ? "yellow" : "cyan", `[${label}]`)} `, text);
}

/** Wraps before the terminal would, since that would begin a line with no indent. */
function headed(head: string, text: string): string {
  const { isTTY, columns } = process.stdout;
  const room = (columns || 80) - CONTINUATION.length;
  const firstRoom = (columns || 80) - TIME_WIDTH - widthOf(stripVTControlCharacters(head));
  const fitted = (line: string, index: number): string[] =>
    isTTY ? wrap(line.replaceAll("\t", "    "), room, index === 0 ? firstRoom : room) : [line];
  return head + printable(text).trimEnd().split("\n").flatMap(fitted).join(`\n${CONTINUATION}`);
}
