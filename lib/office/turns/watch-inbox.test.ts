import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { ask, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer();
const NOTHING = { waking: [], other: [] };

async function team(settings = {}) {
  const office = await server.office({ settings });
  const [ada, bob] = await office.agents("ada", "bob");
  return { lead: office.lead, ada, bob };
}

test("a wait ends for new mail that would start a turn, and takes nothing", async () => {
  const { lead, ada, bob } = await team();
  const old = await ask(lead, "ada", "First");
  const waiting = ada.watchInbox("me", { wait_s: 50, known: [old.id] });
  await server.settle();
  const note = await bob.sendMessage({ to: "ada", content: "By the way" });
  await server.settle();
  const urgent = await bob.sendMessage({ to: "ada", content: "Fire", priority: "urgent" });

  expect(await waiting).toEqual({ waking: [urgent.id, old.id], other: [note.id] });
  expect(await lead.getMessage(old.id)).toMatchObject({ status: "sent" });
  await ada.reply(old.id, { content: "Done" });
  await ada.claimInbox("me", { limit: 2 });
  expect(await ada.watchInbox("me")).toEqual(NOTHING);
});

test("the end of the caller's own request wakes it, and a reply to its remark does not", async () => {
  const { ada, bob } = await team();
  const answer = await bob.reply((await ask(ada, "bob", "Which?")).id, { content: "That" });
  const thanks = await bob.reply((await ada.sendMessage({ to: "bob", content: "News" })).id, { content: "Thanks" });
  expect(await ada.watchInbox("me")).toEqual({ waking: [answer.id], other: [thanks.id] });

  await ada.sendMessage({ to: "bob", content: "Quick", message_type: "request", timeout_s: 5 });
  await server.advance(6);
  const [notice] = (await ada.watchInbox("me")).waking;
  expect(await ada.getMessage(notice)).toMatchObject({ data: { outcome: "timed_out" } });
});

test("nothing waits while the agent is paused or over its budget, and resuming ends the wait", async () => {
  const { lead, ada } = await team();
  await lead.updateAgent("ada", { daily_token_budget: 10 });
  await ask(lead, "ada", "Spend");
  const { id } = await ask(lead, "ada", "More");
  const stops = [
    () => takeTurn(ada, "Spent", { usage: { input_tokens: 11 } }),
    () => lead.updateAgent("ada", { paused: true }),
  ];
  for (const stop of stops) {
    await stop();
    expect(await ada.watchInbox("me")).toEqual(NOTHING);
    const waiting = ada.watchInbox("me", { wait_s: 50 });
    await server.settle();
    await lead.updateAgent("ada", { paused: false });
    expect((await waiting).waking).toEqual([id]);
  }
});

test("the mail of a job that is over its budget waits for a person", async () => {
  const { lead, ada, bob } = await team();
  const job = await lead.createJob({ title: "Ship", agent_id: "ada", cost_budget_usd: 1 });
  await takeTurn(ada, "@bob Write it", { usage: { cost_usd: 2 } });
  expect(await bob.watchInbox("me")).toEqual(NOTHING);
  await lead.updateJob(job.id, { cost_budget_usd: 9 });
  expect((await bob.watchInbox("me")).waking).toHaveLength(1);
});

test("mail that the chain limit holds wakes nobody until it is let through, even after newer mail", async () => {
  const { lead, ada, bob } = await team({ max_chain_messages: 2 });
  const sent = [await ask(ada, "bob", "One")];
  for (const content of ["Two", "Three"])
    sent.push(await ada.sendMessage({ to: "bob", content, message_type: "request", reply_to: sent[0].id }));
  const newer = await ask(lead, "bob", "Other");
  const { waking: known } = await bob.watchInbox("me");
  expect(known).toEqual([newer.id, sent[1].id, sent[0].id]);

  const waiting = bob.watchInbox("me", { wait_s: 50, known });
  await server.settle();
  await lead.resolveAttention(sent[0].id, { action: "resume" });
  expect((await waiting).waking).toContain(sent[2].id);
});
