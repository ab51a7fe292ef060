import type { Turn } from "@/lib/contract";
import { connect } from "../client/connect";
import { CONNECTION_LOST, followOffice } from "../client/follow-office";
import type { ServerFlags } from "../find-server";
import { jsonText, print, remark, untilInterrupted } from "../terminal";
import { TranscriptPrinter } from "./transcript-printer";
import { type TranscriptListener, TranscriptReader } from "./transcript-reader";

function printTurn(type: string, { activity: _inItsEntries, ...turn }: Turn): void {
  print(jsonText({ type, data: turn }));
}

const AS_JSON: TranscriptListener = {
  started: (turn) => printTurn("turn_started", turn),
  added: ({ id }, entry) => print(jsonText({ type: "entry", data: { turn_id: id, ...entry } })),
  ended: (turn) => printTurn("turn_ended", turn),
};

export async function watch(name: string, flags: ServerFlags & { follow: boolean; json?: boolean }): Promise<void> {
  const { office } = await connect(flags);
  const { id, handle } = await office.getAgent(name);
  const printer = new TranscriptPrinter(handle);
  const signal = untilInterrupted();
  const reader = new TranscriptReader(office, id, flags.json ? AS_JSON : printer, { signal, retry: false });
  let isFirst = true;
  if (flags.follow) remark(`Watching ${handle}. Ctrl-C stops.`);

  await followOffice(office, {
    signal,
    concerns: ({ type, data }) => type.startsWith("turn_") && "agent_id" in data && data.agent_id === id,
    onLost: () => remark(`${CONNECTION_LOST}…`),
    async look() {
      await reader.read();
      printer.flushIfQuiet();
      if (isFirst && !reader.hasTurn) {
        remark(`${handle} has taken no turn yet. For an agent that reads its own mail, use "crewfloor tail".`);
      }
      isFirst = false;
      return !flags.follow;
    },
  });
  printer.flush();
}
