import type { OfficeClient } from "@/lib/client";
import type { AttentionItem, AttentionKind, Message } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { attachmentDetails, printJob } from "../jobs/show";
import { printDetails, printText } from "../output/details";
import { revealed } from "../terminal";

/** What an item is about, in full. */
export interface Subject {
  value: unknown;
  print(): void | Promise<void>;
}

type ReadSubject = (office: OfficeClient, item: AttentionItem) => Promise<Subject>;

function printMessage({ subject, content, choices, attachments }: Message): void {
  printDetails([["Subject", subject], ...attachmentDetails("Attached", attachments)]);
  printText("Message", content);
  printText("Choices", choices?.join("\n"));
}

const job: ReadSubject = async (office, { id }) => {
  const value = await office.getJob(id);
  return { value, print: () => printJob(office, value) };
};

const message: ReadSubject = async (office, { id }) => {
  const value = await office.getMessage(id);
  return { value, print: () => printMessage(value) };
};

const onlyCause: ReadSubject = async (_, { cause }) => ({ value: null, print: () => printText("Cause", cause) });

export const SUBJECTS: Record<AttentionKind, ReadSubject> = {
  async handoff(office, { id }) {
    const value = await office.getHandoff(id);
    const { description, notes, pending_tasks, files_modified } = value.context;
    function print(): void {
      printText("Reason", value.reason);
      printText("Description", description);
      printText("Notes", notes);
      printText("Still to do", pending_tasks.join("\n"));
      printText("Changed files", files_modified.join("\n"));
    }
    return { value, print };
  },
  async approval(office, { id }) {
    const value = await office.getApproval(id);
    function print(): void {
      // Only the runner can set a host, whatever title an agent gives its own request.
      if (!value.host) {
        printText("Request", revealed([value.title, value.detail ?? ""].join("\n")));
        return;
      }
      const caution = "If this is allowed, the sandbox's agents can send there whatever they can read.";
      printDetails([
        ["Host", value.host],
        ["Tried by", value.agent_handle],
        ["Caution", caution, "yellow"],
      ]);
    }
    return { value, print };
  },
  async dead_letter(office, { id }) {
    const value = await office.getDeadLetter(id);
    function print(): void {
      printDetails([
        ["Reason", value.reason.replace("_", " ")],
        ["Cannot retry", value.cannot_retry],
      ]);
      printMessage(value.message);
      printText("Error", value.error);
    }
    return { value, print };
  },
  async vote(office, { id }) {
    const value = await office.getRoom(id);
    function print(): void {
      for (const { number, handle, votes, content } of value.proposals) {
        printText(`Proposal ${number}`, `By ${handle}, with ${plural(votes, "vote")}:\n${content}`);
      }
    }
    return { value, print };
  },
  question: message,
  urgent: message,
  review: job,
  landing: job,
  blocked: job,
  overdue: (office, item) => (item.agent_id ? message : onlyCause)(office, item),
  loop: onlyCause,
  budget: onlyCause,
  stalled: onlyCause,
  agent_error: onlyCause,
  webhook: onlyCause,
  schedule: onlyCause,
  trigger: onlyCause,
};
