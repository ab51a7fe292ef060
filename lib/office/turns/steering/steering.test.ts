import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { answerTo, ask, begin, outline, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer();

async function atWork(settings = {}) {
  const office = await server.office({ settings });
  const { lead } = office;
  const [ada, bob] = await office.agents("ada", "bob");
  const job = await lead.createJob({ title: "Paint it", agent_id: ada.id });
  const turn = await begin(ada);
  const followUp = (more = {}) =>
    lead.sendMessage({ to: "ada", content: "In blue", reply_to: job.request_id, ...more });
  const inject = async () => {
    const { prompt, messages } = await ada.getSteering(turn.id);
    await ada.reportSteering(turn.id, { message_ids: messages.map(({ id }) => id), outcome: "injected" });
    return prompt;
  };
  const status = async () => (await lead.getJob(job.id)).status;
  return { lead, ada, bob, job, turn, followUp, inject, status, shown: ({ id }) => lead.getMessage(id) };
}

const times = (text, part) => text.split(part).length - 1;

const WAYS = {
  "a follow-up": ({ followUp }) => followUp(),
  "a follow-up that is a request": ({ followUp }) => followUp({ message_type: "request" }),
  "a correction to the job": async ({ lead, job }) => {
    await lead.updateJob(job.id, { description: "In blue" });
    return (await lead.listMessages({ from: "me", limit: 1 })).data[0];
  },
};

describe.each(Object.entries(WAYS))("%s", (_, steer) => {
  it("is injected into the running turn, whose answer then stands", async () => {
    const team = await atWork();
    const { ada, turn, inject, shown, status } = team;
    expect(await ada.getSteering(turn.id)).toBeNull();
    const sent = await steer(team);
    expect(sent.steering).toBe("waiting");
    expect(await ada.heartbeatTurn(turn.id, {})).toMatchObject({ interrupt: false, steering: true });

    expect(times(await inject(), "In blue")).toBe(1);
    expect(await ada.getSteering(turn.id)).toBeNull();
    await ada.completeTurn(turn.id, { output: "Blue" });

    expect(await shown(sent)).toMatchObject({ steering: "injected", delivery_state: "acked", open: false });
    expect([await status(), await ada.startTurn("me")]).toEqual(["in_review", null]);
  });

  it("starts the next turn, ahead of other work and of review, unless the runner confirmed it", async () => {
    const team = await atWork();
    const { lead, ada, job, turn, shown, status } = team;
    await ask(lead, "ada", "Something else");
    const sent = await steer(team);
    await ada.getSteering(turn.id);
    expect((await ada.completeTurn(turn.id, { output: "Red" })).messages).toEqual([]);
    expect(await status()).toBe("processing");

    const next = await takeTurn(ada, "Blue");
    expect([next.job.id, times(next.prompt, "In blue")]).toEqual([job.id, 1]);
    expect(await lead.getJob(job.id)).toMatchObject({ status: "in_review", result: "Blue" });
    expect(await shown(sent)).toMatchObject({ steering: "next_turn", delivery_state: "acked", open: false });
    expect((await takeTurn(ada, "Done")).prompt).not.toContain("In blue");
  });

  it("comes once more with the work, after its backoff, if the turn that took it is lost", async () => {
    const team = await atWork({ retry_base_s: 200 });
    const { lead, ada, job, inject, shown, status, turn } = team;
    const sent = await steer(team);
    await inject();
    await server.advance((Date.parse(turn.lease_expires_at) - Date.parse(turn.created_at)) / 1000 + 1);
    expect(await shown(sent)).toMatchObject({ steering: "next_turn", delivery_state: "queued" });
    await ask(lead, "ada", "Something else");
    expect((await takeTurn(ada, "Done")).prompt).not.toContain("In blue");
    expect(await ada.startTurn("me")).toBeNull();

    await server.advance(200);
    const again = await takeTurn(ada, "Blue");
    expect([again.job.id, times(again.prompt, "In blue")]).toEqual([job.id, 1]);
    expect([await status(), await ada.startTurn("me")]).toEqual(["in_review", null]);
  });

  it("leaves no work hanging when it is withdrawn, or dies, after the answer was held for it", async () => {
    const withdrawn = await atWork();
    const sent = await steer(withdrawn);
    await withdrawn.ada.completeTurn(withdrawn.turn.id, { output: "Red" });
    await withdrawn.lead.cancelMessage(sent.id);
    expect((await takeTurn(withdrawn.ada, "Red")).prompt).toContain("was withdrawn");
    expect(await withdrawn.status()).toBe("in_review");

    const dying = await atWork();
    await steer(dying);
    await dying.ada.completeTurn(dying.turn.id, { output: "Red" });
    await dying.ada.failTurn((await begin(dying.ada)).id, { reason: "fatal" });
    expect(await dying.shown({ id: dying.job.request_id })).toMatchObject({ outcome: "failed" });
  });

  it("ends with the work that it steers", async () => {
    const team = await atWork();
    const sent = await steer(team);
    await team.inject();
    await team.lead.cancelMessage(team.job.request_id);
    await team.ada.failTurn(team.turn.id, { reason: "interrupted" });
    expect(await team.shown(sent)).toMatchObject({ delivery_state: "discarded", open: false });
    expect(await team.ada.startTurn("me")).toBeNull();
  });
});

it("tells the sender at once when the agent's program cannot take it, and answers a request with that turn's output", async () => {
  const { lead, ada, turn, followUp, shown } = await atWork();
  const sent = await followUp({ message_type: "question" });
  await ada.reportSteering(turn.id, { message_ids: [sent.id], outcome: "next_turn" });
  expect(await shown(sent)).toMatchObject({ steering: "next_turn", delivery_state: "queued" });
  expect((await ada.heartbeatTurn(turn.id, {})).steering).toBeUndefined();
  await ada.completeTurn(turn.id, { output: "Red" });
  await takeTurn(ada, "Blue");
  expect(await answerTo(lead, sent)).toBe("Blue");
});

it("reaches an agent that is waiting for a teammate, and still joins that answer", async () => {
  const { ada, bob, turn, followUp, status } = await atWork();
  await ada.completeTurn(turn.id, { output: "@bob buy paint" });
  expect((await followUp()).steering).toBe("next_turn");
  expect(outline((await takeTurn(ada, "Noted")).sent)).toEqual([]);
  await takeTurn(bob, "Bought");
  expect((await takeTurn(ada, "Blue")).prompt).toMatch(/In blue.*Bought/s);
  expect(await status()).toBe("in_review");
});

it("interrupts when it is urgent, and starts a turn even if the agent answered through the API first", async () => {
  const urgent = await atWork();
  await urgent.followUp({ priority: "urgent" });
  expect(await urgent.ada.heartbeatTurn(urgent.turn.id, {})).toMatchObject({ interrupt: true, reason: "urgent" });

  const { lead, bob } = await atWork();
  const asked = await ask(lead, "bob", "Paint the door");
  const turn = await begin(bob);
  await lead.sendMessage({ to: "bob", content: "In blue", reply_to: asked.id });
  await bob.reply(asked.id, { content: "Red" });
  await bob.completeTurn(turn.id, {});
  expect(times((await takeTurn(bob, "Oh")).prompt, "In blue")).toBe(1);
});

it("keeps a job from review, however its owner hands it in, until the owner has read it", async () => {
  const { ada, job, turn, followUp, status } = await atWork();
  const refused = { code: "conflict", details: { message_id: (await followUp()).id } };
  await expect(ada.reply(job.request_id, { content: "Red" })).rejects.toMatchObject(refused);
  await expect(
    ada.sendMessage({ message_type: "response", content: "Red", reply_to: job.request_id }),
  ).rejects.toMatchObject(refused);
  for (const status of ["in_review", "done", "failed", "cancelled"])
    await expect(ada.updateJob(job.id, { status })).rejects.toMatchObject(refused);
  await ada.completeTurn(turn.id, { output: "Red" });
  expect(await status()).toBe("processing");

  expect((await begin(ada)).prompt).toContain("In blue");
  expect(await ada.updateJob(job.id, { status: "done" })).toMatchObject({ status: "in_review" });
});

it("is only a person's word, in that thread, to that agent", async () => {
  const { lead, ada, bob, job, turn, followUp } = await atWork();
  const asked = await ask(ada, "bob", "Which colour?");
  const sent = [
    await bob.sendMessage({ to: "ada", content: "Green", reply_to: asked.id }),
    await followUp({ reply_to: undefined }),
    await lead.sendMessage({ to: "bob", content: "Blue", reply_to: job.request_id }),
  ];
  expect(sent.map(({ steering }) => steering)).toEqual([undefined, undefined, undefined]);
  expect(await ada.getSteering(turn.id)).toBeNull();
});

it("takes the transcript with it when it is erased, even from a turn that failed", async () => {
  const { lead, ada, turn, followUp, inject } = await atWork();
  const sent = await followUp();
  await inject();
  const entries = [
    { number: 1, kind: "message", message_id: sent.id },
    { number: 2, kind: "text", append: "In blue, then" },
  ];
  await ada.writeTranscript(turn.id, { revision: 1, entries });
  await ada.failTurn(turn.id, { reason: "interrupted" });
  await takeTurn(ada, "Done");
  await lead.eraseMessage(sent.id);
  expect((await lead.getTranscript(turn.id)).data).toEqual([]);
});
