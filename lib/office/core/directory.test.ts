import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { statementsOf } from "@/test/harness/statements";
import { insertMember } from "./members/insert-member";
import { SMALL_OFFICE } from "./members/member";

const server = useTestServer();

test("a large office is not read whole for a message, and its members are found as a small one's are", async () => {
  const office = await server.office({ settings: { messages_per_minute: null } });
  const [ada, gone] = await office.agents("ada", "bob");
  await office.lead.removeAgent("bob");
  const bob = await office.agent("Bob");
  const stranger = await (await server.office()).agent("eve");
  const handles = Array.from({ length: SMALL_OFFICE }, (_, i) => `extra-${i}`);
  const arrival = { officeId: office.id, seq: 1000, now: server.clock.now() };
  for (const handle of handles) await insertMember(server.services.db, arrival, { kind: "agent", handle });

  const statements = await statementsOf(async () => {
    for (const to of ["BOB", bob.id])
      expect(await ada.sendMessage({ to, content: "hello" })).toMatchObject({ to_agent_id: bob.id });
    const [{ id, lease }] = (await bob.claimInbox("me")).data;
    await bob.ackDelivery(id, { lease });
  });
  const readsEveryone = /"office_agents"\."office_id" = \$1\s+order by/;
  expect(statements.filter(({ sql }) => readsEveryone.test(sql))).toEqual([]);

  for (const to of [gone.id, stranger.id, "eve"])
    await expect(ada.sendMessage({ to, content: "hello" })).rejects.toMatchObject({ code: "unknown_agent" });
  const toAll = await statementsOf(() => ada.sendBatch({ messages: handles.map((to) => ({ to, content: "hello" })) }));
  expect(toAll.filter(({ sql }) => readsEveryone.test(sql))).toHaveLength(1);
  expect(toAll.length).toBeLessThan(20);
});
