import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { cliAgent, startMockModel } from "./mock-model";
import { scratchUser } from "./scratch";
import { officeWith } from "./team-run";

const server = useTestServer();

const CALL_USD = (120 * 3 + 7 * 15) / 1e6;
const REFUSAL = { status: 400, error: { type: "invalid_request_error", message: "The model is out of order." } };

it("the real opencode answers, asks before a command, uses the office's tools, is charged, and calls no other host", async () => {
  const model = await startMockModel(({ prompt, results, run, call }) => {
    const order = [...prompt.matchAll(/^(RUN|TELL|FAIL) ?(.*)/gm)].at(-1);
    if (!order) return "Noted 한글 😀";
    if (order[1] === "FAIL") return REFUSAL;
    if (results.length > 0) return `Saw: ${results.at(-1)}`;
    if (order[1] === "RUN") return run(order[2]);
    const usage = { input_tokens: 120, output_tokens: 7 };
    return { ...call("crewfloor_send_message", { to: "peer", content: order[2] }), usage };
  });
  const primary = cliAgent("opencode", { system_prompt: "Your motto is albatross." });
  const team = await officeWith(server, [{ name: "box", primary, permissions: "ask" }], {
    user: scratchUser(model.env),
    settings: { max_attempts: 1 },
  });
  const { office, lead, ask, send, response, turns, work, untilStatus } = team;
  await office.agent("peer");
  const decide = async (command, decision) => {
    const request = await send("opencode", `RUN ${command}`);
    await untilStatus("opencode", "blocked");
    const { data } = await lead.listAttention();
    expect(data).toMatchObject([{ kind: "approval", title: expect.stringContaining(command) }]);
    await lead[decision](data[0].id, { scope: "once" });
    return (await response(request)).content;
  };
  expect(await ask("opencode", "Hello.")).toBe("Noted 한글 😀");
  expect(model.requests[0].everything).toContain("Your motto is albatross.");
  expect(model.requests[0].tools).not.toContain("task");
  const [{ usage }] = await turns("opencode");
  expect(usage).toMatchObject({ input_tokens: 120, output_tokens: 7 });
  expect(usage.cost_usd).toBeCloseTo(CALL_USD, 8);

  // Of the three vendors' keys that the runner has, it is given only its provider's.
  expect(await decide("env | grep -o ^.*_API_KEY | tee keys.txt", "allowApproval")).toBe("Saw: ANTHROPIC_API_KEY");
  expect(readFileSync(join(work("box"), "keys.txt"), "utf8")).toBe("ANTHROPIC_API_KEY\n");
  expect(await decide("touch denied.txt", "denyApproval")).toContain("rejected");
  expect(existsSync(join(work("box"), "denied.txt"))).toBe(false);

  await ask("opencode", "TELL By a tool.");
  expect((await lead.listMessages({ to: "peer" })).data).toMatchObject([
    { from_handle: "opencode", content: "By a tool." },
  ]);
  // It gives the tokens of a turn's last call alone, and the cost of all.
  expect((await turns("opencode")).at(-1).usage.cost_usd).toBeCloseTo(2 * CALL_USD, 8);

  const failed = await send("opencode", "FAIL");
  expect(await lead.awaitResponse(failed.id)).toMatchObject({ outcome: "failed", response: null });
  expect((await turns("opencode")).at(-1).error).toContain("out of order");
  expect((await lead.listApprovals()).data.flatMap(({ host }) => host ?? [])).toEqual([]);
});
