import { once } from "node:events";
import type { OfficeClient } from "../../client";
import { channel, type OfficeEvent } from "../../contract";
import type { ServerFlags } from "../find-server";
import { jsonText, remark, untilInterrupted } from "../terminal";
import { connect } from "./connect";
import { formatEvent } from "./format-event";

interface TailFlags extends ServerFlags {
  lines: number;
  after?: number;
  agent?: string;
  all?: boolean;
  follow: boolean;
  json?: boolean;
}

/** Gives nothing for an event that is not to be shown. */
type Format = (event: OfficeEvent) => string | undefined;

export async function tail(flags: TailFlags): Promise<void> {
  const { office, slug } = await connect(flags);
  const agent = flags.agent && (await office.getAgent(flags.agent));
  const format: Format = (event) => {
    // An agent's channel has what reaches it, but not what it does.
    if (agent && event.actor_id !== agent.id && !event.channels.includes(channel.agent(agent.id))) return undefined;
    return flags.json ? jsonText(event) : formatEvent(event, { all: flags.all });
  };
  const show = async (event: OfficeEvent): Promise<void> => {
    const line = format(event);
    if (line && !process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
  };
  const after = flags.after ?? (await startOfLast(office, flags.lines, format));

  if (!flags.follow) {
    for await (const event of office.listEvents({ after, limit: 500 })) await show(event);
    return;
  }
  const frames = office.events({
    after,

    signal: untilInterrupted(),
    onStatus: (status) =>
      remark(status === "connected" ? `Following ${slug}. Ctrl-C stops.` : "The connection is lost. Trying again…"),
  });
  for await (const frame of frames) {
    if ("seq" in frame) await show(frame);
    else if (frame.type === "reset") remark(`Those events are not in the log. Going on after ${frame.data.last_seq}.`);
  }
}

/** The `seq` after which the last `count` events that would be shown begin. */
async function startOfLast(office: OfficeClient, count: number, format: Format): Promise<number> {
  let after = (await office.getOffice()).last_seq;
  let left = count;
  if (left === 0) return after;
  for await (const event of office.listEvents({ order: "desc", limit: 100 })) {
    if (format(event) === undefined) continue;
    after = event.seq - 1;
    if (--left <= 0) break;
  }
  return after;
}
