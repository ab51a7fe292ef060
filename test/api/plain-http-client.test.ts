import { describe, expect, it } from "vitest";
import { type Actor, useTestServer } from "@/test/harness";
import { giveJob } from "@/test/office/jobs";

const server = useTestServer();

/** A client that uses no handles and none of our library: UUIDs everywhere, and its identity repeated in each body. */
async function setUp() {
  const office = await server.office();
  const [front, back, qa] = await office.agents("Agent-FE", "Agent-BE", "Agent-QA");
  async function call({ token }: Actor, route: string, status: number, body?: object) {
    const [method, path] = route.split(" ");
    const answer = await server.raw(method, `/api/offices/${office.id}${path}`, { token, body });
    expect(answer.status, `${route}: ${answer.body.error?.message}`).toBe(status);
    return answer.body;
  }
  return { office_id: office.id, lead: office.lead, front, back, qa, call };
}

describe("a client that spells out every id", () => {
  it("sends, lists, reads and answers messages", async () => {
    const { office_id, lead, front, back, call } = await setUp();
    const context = {
      job_id: "job-be-001",
      pr_number: 12,
      files: ["users.ts"],
      code_snippets: [{ file: "users.ts", line_start: 1, line_end: 2, content: "type User = {}" }],
      metadata: { sprint: 3 },
    };
    const payload = {
      office_id,
      from_agent_id: front.id,
      to_agent_id: back.id,
      message_type: "question",
      priority: "high",
    };
    const fields = { ...payload, subject: "응답 형식", content: "사용자 목록은 어떤 모양인가요?", context };
    const question = await call(front, "POST /messages", 201, fields);
    expect(question).toMatchObject({ ...fields, status: "sent", read_at: null, reply_to: null });

    expect(await call(back, `GET /agents/${back.id}/messages`, 200)).toMatchObject({
      data: [{ id: question.id }],
      unread_count: 1,
    });
    expect((await call(back, `POST /messages/${question.id}/read`, 200)).status).toBe("read");
    const reply = { office_id, from_agent_id: back.id, content: "배열입니다" };
    expect(await call(back, `POST /messages/${question.id}/reply`, 201, reply)).toMatchObject({
      ...reply,
      to_agent_id: front.id,
    });
    await call(back, "POST /messages", 201, {
      ...reply,
      to_agent_id: null,
      message_type: "broadcast",
      priority: "normal",
    });
    const { data } = await call(lead, "GET /messages", 200);
    expect(data.map(({ message_type }) => message_type)).toEqual(["broadcast", "response", "question"]);
  });

  it("requests, lists, rejects and accepts handoffs", async () => {
    const { office_id, back, qa, call } = await setUp();
    const job = await giveJob(back, back);
    const context = {
      description: "인증 구현",
      files_modified: ["auth.ts"],
      pending_tasks: ["테스트"],
      notes: "만료 확인",
    };
    const payload = {
      office_id,
      from_agent_id: back.id,
      to_agent_id: qa.id,
      job_id: job.id,
      reason: "검증 부탁",
      context,
    };
    for (const [verb, status] of [
      ["reject", "rejected"],
      ["accept", "accepted"],
    ]) {
      const handoff = await call(back, "POST /handoffs", 201, payload);
      expect(handoff).toMatchObject({ ...payload, status: "pending", accepted_at: null });
      expect((await call(qa, `POST /handoffs/${handoff.id}/${verb}`, 200)).status).toBe(status);
    }
    expect((await call(qa, "GET /handoffs", 200)).data).toHaveLength(2);
    expect((await qa.getJob(job.id)).agent_id).toBe(qa.id);
  });

  it("opens, reads, joins, speaks in, leaves and ends a room", async () => {
    const { office_id, front, back, qa, call } = await setUp();
    const context = { objective: "인증 방식 결정", files: ["auth.md"], decisions: [] };
    const payload = { office_id, title: "설계 회의", participants: [front.id, back.id] };
    const { id } = await call(front, "POST /collaborations", 201, { ...payload, context });
    const room = `/collaborations/${id}`;
    expect(await call(back, `GET ${room}`, 200)).toMatchObject({
      ...payload,
      status: "active",
      shared_context: context,
    });

    expect((await call(qa, `POST ${room}/join`, 200, { agent_id: qa.id })).participants).toContain(qa.id);
    const said = { agent_id: qa.id, content: "토큰은 15분" };
    expect(await call(qa, `POST ${room}/messages`, 201, said)).toMatchObject({ ...said, session_id: id });
    expect((await call(qa, `POST ${room}/leave`, 200, { agent_id: qa.id })).participants).not.toContain(qa.id);
    expect(await call(front, `POST ${room}/end`, 200)).toMatchObject({ status: "ended", ended_at: expect.any(String) });
  });
});
