import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { connectMcp } from "@/test/mcp-caller";

const server = useTestServer();

test("save_job creates, changes and reads a job, and a handoff that needs a person is not the agent's to accept", async () => {
  const office = await server.office({ settings: { handoff_approval: "human" } });
  const agents = await office.agents("ada", "bob");
  const [ada, bob] = await Promise.all(agents.map(async ({ token }) => (await connectMcp(server.url, token)).call));

  const { id: job_id } = await ada("save_job", { title: "Docs", agent_id: "me" });
  await ada("save_job", { job_id, status: "PROCESSING", pr_number: "12" });
  expect(await bob("save_job", { job_id })).toMatchObject({ title: "Docs", status: "processing", pr_number: 12 });
  expect((await bob("save_job", { job_id, status: "done" })).error.code).toBe("forbidden");

  const { id: handoff_id } = await ada("request_handoff", { to: "bob", job_id, reason: "Yours" });
  expect((await bob("decide_handoff", { handoff_id, action: "accept" })).error.code).toBe("forbidden");
  await bob("decide_handoff", { handoff_id, action: "reject", note: "Too busy" });
  expect(await office.lead.getHandoff(handoff_id)).toMatchObject({ status: "rejected", note: "Too busy" });
});
