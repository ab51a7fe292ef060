import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { answerTo, ask, begin, outline, takeTurn, withWork } from "@/test/teamwork/turns";

const server = useTestServer();

async function team(settings = {}) {
  const office = await server.office({ settings });
  const [gemini, codex] = await office.agents("gemini", "codex");
  await office.member("vic", "viewer");
  await office.lead.createSandbox({ name: "web", primary: { handle: "web" }, sub_agents: [{ handle: "css" }] });
  return { lead: office.lead, gemini, codex, asked: await ask(office.lead, "gemini", "Ship it") };
}

describe("an output that cannot be sent", () => {
  it.each([
    ["opens with an unknown handle", "@codx build\n@codex test", "called @codx"],
    ["names a sub-agent of a strict sandbox", "@codex test\n@css restyle", 'strict sandbox "web"'],
    ["passes the limit of open requests", "@codex a\n@codex b\n@codex c", "max_concurrent_requests"],
    ["asks a person who only views", "@codex test\n@vic is it good?", "@vic is a viewer"],
    ["gives a teammate no task", "@codex", "gives it no task"],
  ])("sends nothing when it %s, and gets one more turn that says why", async (_, output, why) => {
    const { lead, gemini, codex, asked } = await team({ max_concurrent_requests: 2 });
    expect((await takeTurn(gemini, output)).sent).toEqual([]);
    expect(await withWork(codex)).toEqual([]);

    const second = await takeTurn(gemini, "@codex build");
    expect(second.request_id).toBe(asked.id);
    for (const text of [why, output, "Ship it", "- @codex\n- @web"]) expect(second.prompt).toContain(text);
    expect(outline(second.sent)).toEqual(["request to codex: build"]);
    expect(await answerTo(lead, asked)).toBe("pending");
  });

  it("is the answer the second time, whatever is still delegated", async () => {
    const { lead, gemini, codex, asked } = await team();
    const { id } = await begin(gemini);
    await ask(gemini, "codex", "Build");
    await gemini.completeTurn(id, { output: "@Override is missing" });
    await takeTurn(gemini, "@Override really is missing");
    expect(await answerTo(lead, asked)).toBe("@Override really is missing");

    await takeTurn(codex, "Built");
    expect(await takeTurn(gemini, "Good")).toMatchObject({ request_id: null, sent: [] });
  });

  it("gets no third turn when it serves no request", async () => {
    const { lead, gemini, asked } = await team();
    await lead.cancelMessage(asked.id);
    await lead.sendMessage({ to: "gemini", content: "Look", priority: "high" });
    await takeTurn(gemini, "@nobody hello");
    await takeTurn(gemini, "@nobody hello");
    expect(await gemini.startTurn("me")).toBeNull();
  });

  it("is dropped with its request", async () => {
    const { lead, gemini, asked } = await team();
    await takeTurn(gemini, "@nobody hello");
    await lead.cancelMessage(asked.id);
    expect(await gemini.startTurn("me")).toBeNull();
  });
});
