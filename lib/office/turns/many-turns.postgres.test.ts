import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { answerTo, ask, begin, needsOf, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer();

describe("a busy office", () => {
  it("gives each of 200 requests one turn when each is sent just as the last turn ends", {
    timeout: 600_000,
  }, async () => {
    const office = await server.office();
    const codex = await office.agent("codex");
    const asked = [await ask(office.lead, "codex", "0")];
    const served = [];
    let turn = await begin(codex);
    while (asked.length < 200) {
      served.push(turn.request_id);
      const [next, request] = await Promise.all([
        codex.startTurn("me", { wait_s: 55 }),
        ask(office.lead, "codex", String(asked.length)),
        codex.completeTurn(turn.id, { output: "done" }),
      ]);
      asked.push(request);
      turn = next;
    }
    await codex.completeTurn(turn.id, { output: "last" });
    expect([...served, turn.request_id]).toEqual(asked.map(({ id }) => id));
    expect(await codex.startTurn("me")).toBeNull();
    expect(await answerTo(office.lead, asked[199])).toBe("last");
  });

  it("holds none of 200 requests from the lead that are each delegated once", { timeout: 600_000 }, async () => {
    const unmetered = { messages_per_minute: null, max_concurrent_requests: null };
    const { lead, agents } = await server.office({ settings: unmetered });
    const [a, b] = await agents("a", "b");
    const messages = Array.from({ length: 200 }, (_, i) => ({
      to: "a",
      content: `Task ${i}`,
      requires_response: true,
    }));
    await lead.sendBatch({ messages });
    for (const { content } of messages) await takeTurn(a, `@b ${content}`);

    const { data } = await b.claimInbox("me", { limit: 200 });
    expect(new Set(data.map(({ message }) => message.root_id)).size).toBe(200);
    expect(await needsOf(lead)).toEqual([]);
  });
});
