import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { addSandbox } from "@/test/office/sandbox";
import { answerTo, ask, begin, logOf, outline, takeTurn, withWork } from "@/test/teamwork/turns";

const server = useTestServer();

describe("triage and fix", () => {
  const script = [
    ["gemini", "We have a crash on start-up", "@codex Run npm start and capture the stack trace."],
    ["codex", "capture the stack trace", "TypeError at src/app.ts:12"],
    ["gemini", "TypeError at src/app.ts:12", "@claude Add the missing null check in src/app.ts."],
    ["claude", "missing null check", "Refactoring complete."],
    ["gemini", "Refactoring complete.", "The bug has been fixed by Claude."],
  ];

  it.each([
    ["with nobody relaying", { restarts: false }],
    ["with the server restarted between every two steps", { restarts: true }],
    ["when each restart swallows the reply to a start", { restarts: true, losesStart: true }],
    ["when each restart swallows the reply to a completion", { restarts: true, losesCompletion: true }],
  ])("ends in one right answer, %s", async (_, { restarts, losesStart, losesCompletion }) => {
    const office = await server.office();
    const [gemini, codex, claude] = await office.agents("gemini", "codex", "claude");
    const between = () => restarts && server.restart();
    const request = await ask(office.lead, "gemini", "We have a crash on start-up. Please investigate and fix.");

    for (const [handle, reads, output] of script) {
      const agent = { gemini, codex, claude }[handle];
      await between();
      let turn = await begin(agent);
      await between();
      if (losesStart) turn = await server.advance(62).then(() => begin(agent));
      expect(turn.prompt).toContain(reads);
      await agent.completeTurn(turn.id, { output });
      if (losesCompletion) await between().then(() => agent.completeTurn(turn.id, { output }));
    }

    expect(await answerTo(office.lead, request)).toBe("The bug has been fixed by Claude.");
    expect(outline((await office.lead.getThread(request.id)).data.slice(1))).toEqual([
      "request to codex: Run npm start and capture the stack trace.",
      "response to gemini: TypeError at src/app.ts:12",
      "request to claude: Add the missing null check in src/app.ts.",
      "response to gemini: Refactoring complete.",
      "response to lead: The bug has been fixed by Claude.",
    ]);
    expect(await withWork(gemini, codex, claude)).toEqual([]);
  });
});

describe("teams in sandboxes", () => {
  it("design a feature: architects ask each other, and each its own specialists", async () => {
    const office = await server.office();
    const [front, react, css] = await addSandbox(office, {
      name: "frontend",
      handles: ["front-architect", "react-expert", "css-specialist"],
    });
    const [back, api, db] = await addSandbox(office, {
      name: "backend",
      handles: ["back-architect", "api-designer", "db-optimizer"],
    });
    const request = await ask(office.lead, "sandbox:frontend", "Design sign-in with OAuth 2.0");

    await takeTurn(front, "@api-designer design the endpoints");
    const corrected = await takeTurn(front, "@back-architect design the API\n@react-expert @css-specialist the form");
    expect(corrected.prompt).toContain('Go through its primary, "sandbox:backend"');

    await takeTurn(back, "@api-designer the endpoints\n@db-optimizer the data model");
    await takeTurn(react, "A SignIn component");
    await takeTurn(css, "A centred card");
    await takeTurn(db, "A sessions table");
    await takeTurn(api, "POST /token");
    expect(await front.startTurn("me")).toBeNull();
    await takeTurn(back, "POST /token, backed by a sessions table");

    const { messages, prompt } = await takeTurn(front, "The design is ready");
    expect(messages.map(({ from_handle }) => from_handle)).toEqual([
      "react-expert",
      "css-specialist",
      "back-architect",
    ]);
    expect(prompt).not.toContain("the data model");
    expect(await answerTo(office.lead, request)).toBe("The design is ready");
  });

  it("plan a campaign by swarm: each director consults its team, and both must agree", async () => {
    const office = await server.office();
    const [strategy, analyst] = await addSandbox(office, {
      name: "strategy",
      handles: ["strategy-director", "analyst"],
    });
    const [creative, copywriter] = await addSandbox(office, {
      name: "creative",
      handles: ["creative-director", "copywriter"],
    });
    const room = await strategy.openRoom({
      title: "Spring launch",
      task: "Plan the spring launch campaign",
      mode: "swarm",
      participants: ["creative-director"],
    });

    await takeTurn(strategy, "@analyst which channel converts?");
    await takeTurn(creative, "@copywriter a slogan, please");
    await takeTurn(analyst, "Search");
    await takeTurn(copywriter, "Bloom faster");
    await takeTurn(strategy, "Search ads");
    await takeTurn(creative, "A film: Bloom faster");
    await takeTurn(strategy, "VOTE 1");
    await takeTurn(creative, "VOTE 2");

    expect((await takeTurn(strategy, "The film, promoted by search ads")).prompt).toContain("A film: Bloom faster");
    await takeTurn(creative, "A shorter film");
    await takeTurn(strategy, "VOTE 1");
    await takeTurn(creative, "That covers both. VOTE 1");

    const result = "The film, promoted by search ads";
    expect(await office.lead.getRoom(room.id)).toMatchObject({ status: "ended", round: 2, result });
    expect((await logOf(creative, room)).join()).not.toContain("which channel");
    expect(await withWork(strategy, creative, analyst, copywriter)).toEqual([]);
  });
});
