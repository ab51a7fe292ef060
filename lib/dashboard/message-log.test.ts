import { expect, test } from "vitest";
import type { Message } from "@/lib/contract";
import { useTestServer } from "@/test/harness";
import { createFrameHub } from "./frame-hub";
import { applyToLog, type LogFilters, readLogPage } from "./message-log";

const server = useTestServer();

const shown = ({ id, status, delivery_state, outcome, open, cancelled_at }: Message) => ({
  id,
  status,
  delivery_state,
  outcome,
  open,
  cancelled_at,
});

test("a log that events have patched is the log that the server would give", async () => {
  const office = await server.office({ settings: { max_attempts: 1, max_chain_messages: 2 } });
  const [a, b, c] = await office.agents("a", "b", "c");
  const ask = (content: string, rest = {}) =>
    office.lead.sendMessage({ to: "b", message_type: "request", content, ...rest });

  await b.reply((await ask("Answered")).id, { content: "Yes" });
  await office.lead.cancelMessage((await ask("Cancelled")).id);
  await ask("Fails", { priority: "urgent" });
  const [claim] = (await b.claimInbox("me")).data;
  await b.nackDelivery(claim?.id ?? "", { lease: claim?.lease ?? "" });
  await ask("Times out", { timeout_s: 5 });
  await server.advance(10);
  await ask("Claimed");
  await b.claimInbox("me");
  await office.lead.sendMessage({ content: "To everyone", severity: "critical" });
  for (const form of ["NFC", "NFD"]) await office.lead.sendMessage({ content: "CAFÉ 한글 ΟΔΟΣ".normalize(form) });
  const ping = await a.sendMessage({ to: "c", content: "Ping" });
  await c.markRead(ping.id);
  const pong = await c.sendMessage({ to: "a", content: "Pong", reply_to: ping.id });
  await a.sendMessage({ to: "c", content: "Held, then released", reply_to: pong.id });
  await office.lead.resolveAttention(ping.root_id, { action: "resume" });

  const { data: events } = await office.lead.listEvents({ limit: 500 });
  const filters: LogFilters[] = [
    {},
    { from: "a" },
    { to: "b" },
    { priority: "urgent" },
    { severity: "critical" },
    { message_type: "response" },
    { q: "PING" },
    { q: "released HELD" },
    { q: "οδοσ 한글" },
    { q: "한글 café".normalize("NFD") },
  ];
  for (const filter of filters) {
    const read = await readLogPage({ api: office.lead, hub: createFrameHub() }, filter);
    expect(read.messages).not.toEqual([]);
    expect(applyToLog({ messages: [], older: null }, events, filter).messages.map(shown)).toEqual(
      read.messages.map(shown),
    );
    expect(applyToLog(read, events, filter).messages.map(shown)).toEqual(read.messages.map(shown));
  }
});

test("a message sent while a page is on its way is not lost", async () => {
  const { lead } = await server.office();
  const hub = createFrameHub();
  const slow = {
    ...lead,
    async listMessages(query: object) {
      const page = await lead.listMessages(query);
      await lead.sendMessage({ content: "Just too late" });
      hub.emit((await lead.listEvents()).data);
      return page;
    },
  };
  const log = await readLogPage({ api: slow as typeof lead, hub }, {});
  expect(log.messages.map(({ content }) => content)).toEqual(["Just too late"]);
});
