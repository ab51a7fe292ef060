import { type Task, TaskState } from "@a2a-js/sdk";
import { connectA2a, said, sending } from "../../test/a2a-caller";
import { expect, test } from "../fixtures";

test("the official A2A client finds an agent, and streams, reads and cancels its tasks across a restart", async ({
  server,
  office,
}) => {
  const ada = await office.agent("ada", { capabilities: ["review"] });
  const peer = await office.agent("peer");
  const client = await connectA2a(`${server.url}/api/offices/${office.slug}`, "ada", peer.token);
  expect(await client.getAgentCard()).toMatchObject({ name: "ada", skills: [{ id: "review" }] });

  const stream = client.sendMessageStream(sending(said("Review the parser.")));
  const { id } = (await stream.next()).value.payload.value;
  await ada.claimInbox("me");
  expect((await stream.next()).value.payload.value.status.state).toBe(TaskState.TASK_STATE_WORKING);
  const second = (await client.sendMessage(sending(said("And the lexer."), { returnImmediately: true }))) as Task;

  const stopped = expect(stream.next()).rejects.toThrow("The server is stopping");
  await server.restart();
  await stopped;

  const resumed = client.resubscribeTask({ id, tenant: "" });
  expect((await resumed.next()).value.payload).toMatchObject({ $case: "task", value: { id } });
  await ada.reply(id, { content: "It is sound." });
  const rest = [];
  for await (const { payload } of resumed) rest.push(payload.value);
  const artifact = { parts: [{ content: { value: "It is sound." } }] };
  expect(rest).toMatchObject([{ artifact }, { status: { state: TaskState.TASK_STATE_COMPLETED } }]);
  expect(await client.getTask({ id, tenant: "" })).toMatchObject({ artifacts: [artifact] });

  const cancelled = await client.cancelTask({ id: second.id, tenant: "", metadata: undefined });
  expect(cancelled.status.state).toBe(TaskState.TASK_STATE_CANCELED);
  expect(await office.getMessage(second.id)).toMatchObject({ from_handle: "peer", outcome: "cancelled" });
});
