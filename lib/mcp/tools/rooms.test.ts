import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { connectMcp } from "@/test/mcp-caller";

const server = useTestServer();

test("one call joins, speaks and records a decision, and a refusal half-way says what is done", async () => {
  const office = await server.office();
  const [ada, bob] = await office.agents("ada", "bob");
  const { call } = await connectMcp(server.url, ada.token);
  const { id: session_id } = await bob.openRoom({ title: "Paging" });

  const joined = await call("post_in_room", {
    session_id,
    action: "join",
    content: "Hi",
    add_decisions: "Use cursors",
  });
  expect(joined).toMatchObject({ participant_handles: ["bob", "ada"], decisions: ["Use cursors"] });
  const refused = await call("post_in_room", { session_id, content: "Again", proposal: "This is no swarm." });
  expect(refused).toMatchObject({
    isError: true,
    error: { message: expect.stringMatching(/Already done.*: content\.$/) },
  });
  expect((await call("read_room", { session_id })).messages).toMatchObject([{ content: "Hi" }, { content: "Again" }]);
  expect((await call("post_in_room", { session_id })).error.message).toContain("nothing to do");
  expect(await call("post_in_room", { session_id, action: "leave" })).toMatchObject({ done: ["leave"] });
  expect((await bob.getRoom(session_id)).participant_handles).toEqual(["bob"]);
});

test("a guest from a partner office takes part in the room that it was invited to, and no other", async () => {
  const [host, partner] = [await server.office(), await server.office()];
  await host.lead.setPolicy({ can_collaborate_with: [partner.slug] });
  await partner.lead.setPolicy({ can_collaborate_with: [host.slug] });
  const [ada, guest] = [await host.agent("ada"), await partner.agent("guest")];
  const joint = await ada.openRoom({ title: "Joint", participants: [`${partner.slug}/guest`] });
  const other = await ada.openRoom({ title: "Ours" });
  const { call } = await connectMcp(server.url, guest.token);

  await call("post_in_room", { session_id: joint.id, content: "Hello" });
  expect((await call("read_room", { session_id: joint.id })).messages).toMatchObject([{ content: "Hello" }]);
  expect((await call("read_room", { session_id: other.id })).error.code).toBe("not_found");
  expect((await call("list_agents", { scope: "partners" })).agents).toMatchObject([{ handle: `${host.slug}/ada` }]);
});
