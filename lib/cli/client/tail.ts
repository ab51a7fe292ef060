import { once } from "node:events";
import type { OfficeClient } from "../../client";
import { channel, type OfficeEvent } from "../../contract";
import type { ServerFlags } from "../find-server";
import { remark, untilInterrupted } from "../terminal";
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

interface Filter {
  channel: string[] | undefined;
  format(event: OfficeEvent): string | undefined;
}

export async function tail(flags: TailFlags): Promise<void> {
  const { office, slug } = await connect(flags);
  const filter: Filter = {
    channel: flags.agent ? [channel.agent((await office.getAgent(flags.agent)).id)] : undefined,
    format: (event) => (flags.json ? JSON.stringify(event) : formatEvent(event, { all: flags.all })),
  };
  const show = async (event: OfficeEvent): Promise<void> => {
    const line = filter.format(event);
    if (line && !process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
  };
  const after = flags.after ?? (await startOfLast(office, flags.lines, filter));

  if (!flags.follow) {
    for await (const event of office.listEvents({ after, channel: filter.channel, limit: 500 })) await show(event);
    return;
  }
  const frames = office.events({
    after,
    channel: filter.channel,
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
async function startOfLast(office: OfficeClient, count: number, filter: Filter): Promise<number> {
  let after = (await office.getOffice()).last_seq;
  let left = count;
  if (left === 0) return after;
  for await (const event of office.listEvents({ order: "desc", channel: filter.channel, limit: 100 })) {
    if (filter.format(event) === undefined) continue;
    after = event.seq - 1;
    if (--left <= 0) break;
  }
  return after;
}
