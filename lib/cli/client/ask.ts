import type { OfficeClient } from "../../client";
import { type Answer, CrewfloorError, type SentMessage } from "../../contract";
import { EXIT } from "../describe-failure";
import { print, printable, printJson, remark, untilInterrupted, whileWaiting } from "../terminal";
import { attachFiles } from "./attach-files";
import { connect } from "./connect";
import { type MessageFlags, readMessage } from "./read-message";

interface AskFlags extends MessageFlags {
  wait: number;
  choice?: string[];
  timeout?: number;
  fallback?: string;
  id?: string;
}

const PENDING: Answer = { outcome: "pending", response: null };

const WHY_NOT: Record<Exclude<Answer["outcome"], "responded">, string> = {
  pending: "There is no answer yet.",
  would_deadlock: "The recipient is waiting for an answer from you, so give that first.",
  timed_out: "The request passed its deadline unanswered.",
  failed: "The request could not be handled; the dashboard's dead letters say why.",
  cancelled: "The request was cancelled.",
};

export async function ask(to: string | undefined, words: string[], flags: AskFlags): Promise<void> {
  if (flags.id && flags.attach)
    throw new CrewfloorError("invalid_request", "--id sends nothing, so leave --attach out.");
  if ((to === undefined) === (flags.id === undefined)) {
    throw new CrewfloorError("invalid_request", "Give either a recipient and a text, or --id of an earlier request.");
  }
  const input = to === undefined ? undefined : await readMessage(to, words, flags);
  const { office } = await connect(flags);
  const request = input
    ? await office.sendMessage(
        {
          ...input,
          attachments: await attachFiles(office, flags),
          choices: flags.choice,
          message_type: flags.type ?? "question",
          timeout_s: flags.timeout,
          fallback_to: flags.fallback,
        },
        { idempotencyKey: flags.key },
      )
    : await office.getMessage(flags.id ?? "");

  const signal = untilInterrupted();
  const label = await waitingLabel(office, request);
  const answer = await whileWaiting(label, office.awaitResponse(request.id, { wait_s: flags.wait }, { signal })).catch(
    (error: unknown) => {
      if (signal.aborted) return PENDING;
      if (input) remark(`The request was sent. ${followUp(request, flags)}`);
      throw error;
    },
  );
  const { outcome, response } = answer;

  if (flags.json) printJson({ ...request, ...answer });
  else if (response) print(process.stdout.isTTY ? printable(response.content) : response.content);
  else print(request.id);
  for (const { id, name } of flags.json ? [] : (response?.attachments ?? []))
    remark(`Attached: ${printable(JSON.stringify(name))}, file ${id}`);
  // Otherwise the answer would reach the asker's inbox a second time. It has been printed, so a failure here is harmless.
  if (response) await office.markRead(response.id, {}, { retry: false }).catch(() => undefined);

  if (outcome === "responded") return;
  const stillOpen = outcome === "pending" || outcome === "would_deadlock";
  remark(stillOpen ? `${WHY_NOT[outcome]} ${followUp(request, flags)}` : WHY_NOT[outcome]);
  process.exitCode = stillOpen ? EXIT.pending : EXIT.unanswered;
}

async function waitingLabel(office: OfficeClient, { to_handle, to_agent_id }: SentMessage): Promise<string> {
  const recipient = await office.getAgent(to_agent_id ?? "", { retry: false }).catch(() => undefined);
  const away = recipient?.status === "offline" || recipient?.status === "paused";
  return `Waiting for ${to_handle ?? "an answer"}${away ? `, who is ${recipient.status}` : ""}`;
}

function followUp({ id }: SentMessage, { office }: AskFlags): string {
  const where = office ? ` --office ${office}` : "";
  return `Wait again with "crewfloor ask --id ${id}${where}", or withdraw it with "crewfloor cancel".`;
}
