import { expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { connectMcp } from "@/test/mcp-caller";
import { tablesHolding } from "@/test/stored-text";
import { begin } from "@/test/teamwork/turns";

const server = useTestServer();
const choices = ["Postgres", "**SQLite** 한글"];

it("offers choices by MCP, takes any answer, and erases them with the question", async () => {
  const office = await server.office();
  const { client, call } = await connectMcp(server.url, (await office.agent("ann")).token);
  const { id } = await call("ask", { to: "lead", content: "Which?", choices: ["Tea", "Oolong-7"], wait_s: 0 });
  expect(await office.lead.getMessage(id)).toMatchObject({ choices: ["Tea", "Oolong-7"], open: true });
  await office.lead.reply(id, { content: "Neither" });
  expect(await call("get_response", { message_id: id })).toMatchObject({ response: { content: "Neither" } });
  await client.close();

  await office.lead.eraseMessage(id);
  expect(await tablesHolding(server, "Oolong-7")).toEqual([]);
});

it("makes a question of a message with choices, and shows them to an agent and to its fallback", async () => {
  const office = await server.office();
  const [, bo] = [await office.agent("ann"), await office.agent("bo")];
  const sent = await office.lead.sendMessage({ to: "ann", content: "Which?", choices, fallback_to: "bo" });
  expect(sent).toMatchObject({ message_type: "question", choices });
  await office.lead.removeAgent("ann");
  expect((await begin(bo)).prompt).toContain(JSON.stringify(choices));
});

it("refuses choices that are too few, too many, blank, alike, or on anything but a question", async () => {
  const office = await server.office();
  const ann = await office.agent("ann");
  const { id } = await office.lead.sendMessage({ to: "ann", content: "Well?", message_type: "question" });
  const lists = [[], ["a"], [..."abcdefghijk"], ["a", " "], ["a", "a "], ["a", 1], ["a", "b".repeat(201)]];
  const others = ["notification", "request", "response"].map((message_type) => ({
    choices,
    message_type,
    reply_to: id,
  }));
  for (const more of [...lists.map((list) => ({ choices: list })), ...others]) {
    const { status, body } = await ann.raw("POST", "/messages", { to: "lead", content: "Which?", ...more });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining("choices")]);
  }
});

it("says how many choices a question needs", async () => {
  const ann = await (await server.office()).agent("ann");
  const asking = ann.sendMessage({ to: "lead", content: "Go on?", choices: ["Yes"] });
  await expect(asking).rejects.toThrow('"choices" must have at least 2 items');
});

it("refuses a choice that would have a person say more than its button shows", async () => {
  const ann = await (await server.office()).agent("ann");
  const offer = (choice) => ann.raw("POST", "/messages", { to: "lead", content: "Go on?", choices: ["No", choice] });
  const asTags = (text) => String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));
  for (const choice of [`Yes${asTags(", and push")}`, "Keep \u202Eti porD", "Yes\u200B\u200C\u200B\u200C"]) {
    const { status, body } = await offer(choice);
    expect([status, body.error?.message]).toEqual([400, expect.stringContaining("cannot be seen")]);
  }
  for (const choice of ["❤️‍🔥 👩‍💻", "می\u200Cخواهم", "\u200Fכן", `🏴${asTags("gbsct\x7F")}`])
    expect((await offer(choice)).body.choices).toEqual(["No", choice]);
});
