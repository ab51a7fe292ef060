import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { answerTo, ask, begin, outline, takeTurn, withWork } from "@/test/teamwork/turns";

const server = useTestServer();

async function team({ settings = {}, ...request } = {}) {
  const office = await server.office({ settings });
  const [gemini, codex, claude] = await office.agents("gemini", "codex", "claude");
  const asked = await ask(office.lead, "gemini", "We crash on start-up", request);
  return { office, lead: office.lead, gemini, codex, claude, asked };
}

describe("an output", () => {
  it("answers the request, once, however often it is completed", async () => {
    const { lead, gemini, asked } = await team();
    const { id } = await begin(gemini);
    const complete = () => gemini.completeTurn(id, { output: "Fixed", usage: { input_tokens: 7, output_tokens: 3 } });
    const results = await Promise.all([complete(), complete()]);

    expect(results[0]).toMatchObject({
      messages: [{ message_type: "response", reply_to: asked.id, content: "Fixed" }],
    });
    expect(results[1]).toEqual(results[0]);
    expect(await lead.getMessage(asked.id)).toMatchObject({ status: "responded", deliveries: [{ state: "acked" }] });
    expect(await lead.getAgent("gemini")).toMatchObject({ tokens_today: 10 });
  });

  it("answers even when it is empty", async () => {
    const { lead, gemini, asked } = await team();
    await takeTurn(gemini, " \n");
    expect(await answerTo(lead, asked)).toBe("(no output)");
  });

  it("is only logged if the agent has answered by the API", async () => {
    const { lead, gemini, asked } = await team();
    const { id } = await begin(gemini);
    await gemini.reply(asked.id, { content: "By tool" });
    expect(await gemini.completeTurn(id, { output: "I replied." })).toEqual({ messages: [] });
    expect(await answerTo(lead, asked)).toBe("By tool");
  });

  it("delegates each directive under the request, at its priority", async () => {
    const { lead, gemini, asked } = await team({ priority: "high" });
    const { sent } = await takeTurn(gemini, "My plan:\n\n@codex get the trace\nand the logs\n\n@claude @codex review");
    expect(outline(sent)).toEqual([
      "request to codex: get the trace\nand the logs",
      "request to claude: review",
      "request to codex: review",
    ]);
    for (const message of sent)
      expect(message).toMatchObject({ parent_id: asked.id, root_id: asked.id, priority: "high" });
    expect(await answerTo(lead, asked)).toBe("pending");
    expect(await lead.getAgent("gemini")).toMatchObject({ status: "waiting" });
  });

  it("asks only qa-lead when qa exists too", async () => {
    const { office, gemini } = await team();
    const agents = await office.agents("qa", "qa-lead");
    await takeTurn(gemini, "@qa-lead check it");
    expect(await withWork(...agents)).toEqual(["qa-lead"]);
  });

  it("delegates nothing from code, sentences, lists, packages or addresses", async () => {
    const { lead, gemini, codex, asked } = await team();
    const output = "@types/node is old\n\n```\n@codex rm\n```\nAsk @codex later.\n\n- @codex lint\n\na@codex.dev";
    await takeTurn(gemini, output);
    expect(await answerTo(lead, asked)).toBe(output);
    expect(await withWork(codex)).toEqual([]);
  });

  it("treats a line to the requester as its answer, or as a note while it delegates", async () => {
    const { lead, gemini, codex, asked } = await team();
    const { sent } = await takeTurn(gemini, "@lead I am on it\n@codex get the trace");
    expect(outline(sent)).toEqual(["request to codex: get the trace", "notification to lead: I am on it"]);
    expect(outline((await takeTurn(codex, "@gemini here it is")).sent)).toEqual([
      "response to gemini: @gemini here it is",
    ]);
    await takeTurn(gemini, "@lead fixed");
    expect(await answerTo(lead, asked)).toBe("@lead fixed");
    expect((await lead.listAttention()).data).toEqual([]);
  });

  it("carries its changes in everything that it sends", async () => {
    const { gemini, codex } = await team();
    const changes = { branch: "crewfloor/web", commit: "abc1234", diff: "+fix" };
    const { sent } = await takeTurn(gemini, "@lead see\n@codex test it", { changes });
    const tested = await takeTurn(codex, "Green", { changes });
    expect([...sent, ...tested.sent].map(({ context }) => context.changes)).toEqual([changes, changes, changes]);
    expect(tested.prompt).toContain("branch crewfloor/web, commit abc1234");
  });
});

describe("the outcomes of delegations", () => {
  it("come in one turn after the last, and before that neither start nor interrupt one", async () => {
    const { lead, gemini, codex, claude, asked } = await team();
    const { sent } = await takeTurn(gemini, "@codex trace\n@claude logs");
    await codex.reply(sent[0].id, { content: "The trace", priority: "urgent" });
    expect(await gemini.startTurn("me")).toBeNull();

    await ask(lead, "gemini", "Something else");
    const other = await begin(gemini);
    expect(other.messages).toHaveLength(1);
    expect(await gemini.heartbeatTurn(other.id)).toMatchObject({ interrupt: false });
    await gemini.completeTurn(other.id, { output: "Done" });

    await takeTurn(claude, "The logs");
    const joined = await takeTurn(gemini, "A null check");
    expect(joined).toMatchObject({
      request_id: asked.id,
      messages: [{ content: "The trace" }, { content: "The logs" }],
    });
    expect(await answerTo(lead, asked)).toBe("A null check");
    expect(await gemini.startTurn("me")).toBeNull();
  });

  it("reach the right asker when two ask one agent, and its delegate answers in reverse", async () => {
    const office = await server.office();
    const [ann, bob, hub, aide] = await office.agents("ann", "bob", "hub", "aide");
    const [anns, bobs] = [await ask(ann, "hub", "For ann"), await ask(bob, "hub", "For bob")];
    const [first] = (await takeTurn(hub, "@aide part for ann")).sent;
    const [second] = (await takeTurn(hub, "@aide part for bob")).sent;
    await aide.reply(second.id, { content: "B" });
    await aide.reply(first.id, { content: "A" });

    for (const request of [bobs, anns]) {
      const turn = await begin(hub);
      expect(turn.request_id).toBe(request.id);
      expect(turn.prompt).not.toContain(request === anns ? "for bob" : "for ann");
      await hub.completeTurn(turn.id, { output: `Heard ${turn.messages[0].content}` });
    }
    expect([await answerTo(ann, anns), await answerTo(bob, bobs)]).toEqual(["Heard A", "Heard B"]);
    expect(await takeTurn(ann, "Good")).toMatchObject({
      request_id: null,
      messages: [{ content: "Heard A" }],
      sent: [],
    });
  });

  it("include those of requests sent by the API, even if they came before the turn ended", async () => {
    const { lead, gemini, codex, asked } = await team();
    const { id } = await begin(gemini);
    expect(await ask(gemini, "codex", "Trace?")).toMatchObject({ parent_id: asked.id });
    await takeTurn(codex, "The trace");
    expect(await gemini.completeTurn(id, { output: "I asked codex." })).toEqual({ messages: [] });
    expect((await takeTurn(gemini, "Fixed")).messages).toMatchObject([{ content: "The trace" }]);
    expect(await answerTo(lead, asked)).toBe("Fixed");
  });

  it("need no turn if a wait returned them during the turn", async () => {
    const { lead, gemini, codex, asked } = await team();
    const { id } = await begin(gemini);
    const waiting = ask(gemini, "codex", "Trace?", { wait_s: 50 });
    await server.settle();
    await takeTurn(codex, "The trace");
    expect(await waiting).toMatchObject({ outcome: "responded" });

    await gemini.completeTurn(id, { output: "Fixed" });
    expect(await answerTo(lead, asked)).toBe("Fixed");
    expect(await gemini.startTurn("me")).toBeNull();
  });

  it("include a timeout, after which the late answer only rides along", async () => {
    const { lead, gemini, codex, asked } = await team();
    const { id } = await begin(gemini);
    await ask(gemini, "codex", "Trace?", { timeout_s: 10 });
    await gemini.completeTurn(id);
    const slow = await begin(codex);
    await server.advance(10);
    expect((await takeTurn(gemini, "No trace came")).prompt).toContain("timed out");
    expect(await answerTo(lead, asked)).toBe("No trace came");

    await codex.completeTurn(slow.id, { output: "Late trace" });
    expect(await gemini.startTurn("me")).toBeNull();
    await ask(lead, "gemini", "Next");
    expect((await begin(gemini)).prompt).toContain("Late trace");
  });

  it("include a person's answer", async () => {
    const { office, lead, gemini, asked } = await team();
    const dana = await office.member("dana", "reviewer");
    const [question] = (await takeTurn(gemini, "@dana may I drop the table?")).sent;
    expect(await lead.getAgent("gemini")).toMatchObject({ status: "blocked" });
    await dana.reply(question.id, { content: "No" });
    expect((await takeTurn(gemini, "Kept it")).prompt).toMatch(/from="dana" who="a person".*\nNo\n/);
    expect(await answerTo(lead, asked)).toBe("Kept it");
  });
});
