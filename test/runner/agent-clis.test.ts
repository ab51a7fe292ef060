import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { PNG } from "@/test/sample-image";
import { cliAgent, recordWire, startMockModel } from "./mock-model";
import { MAIN_VENDORS } from "./pinned-clis";
import { eventually, scratchUser, uniqueSleep } from "./scratch";
import { officeWith } from "./team-run";

const server = useTestServer();

async function withCli(vendor, script, { sandbox = {}, agent = {}, settings = {}, wire = false } = {}) {
  const model = await startMockModel(script).then((mock) => (wire ? recordWire(mock) : mock));
  const sandboxes = [{ name: "box", primary: cliAgent(vendor, agent), ...sandbox }];
  return { model, ...(await officeWith(server, sandboxes, { user: scratchUser(model.env), settings })) };
}

function modelError(status, type, message) {
  return { status, error: { type, message } };
}

const USAGE_LIMITS = {
  claude: modelError(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
  codex: modelError(429, "usage_limit_reached", "The usage limit has been reached"),
  gemini: modelError(429, "RESOURCE_EXHAUSTED", "Quota exceeded for metric: requests, limit: 0"),
};

const WRITE_PURPLE = {
  claude: ({ call }, file_path) => call("Write", { file_path, content: "purple\n" }),
  codex: ({ run }) =>
    run("apply_patch <<'END'\n*** Begin Patch\n*** Add File: colour.txt\n+purple\n*** End Patch\nEND"),
  gemini: ({ call }, file_path) => call("write_file", { file_path, content: "purple\n" }),
};

const SAVED_CONVERSATIONS = { claude: ".claude/projects", codex: ".codex/sessions", gemini: ".gemini/tmp" };

/** An image, as each vendor's API takes one. */
const IMAGE_PARTS = {
  claude: (data) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } }),
  codex: (data) => ({ type: "input_image", image_url: `data:image/png;base64,${data}` }),
  gemini: (data) => ({ inlineData: { mimeType: "image/png", data } }),
};

function partsOf(body) {
  const { messages, input, contents } = JSON.parse(body);
  return (messages ?? input ?? contents).flatMap(({ content, parts }) => content ?? parts ?? []);
}

describe.each(MAIN_VENDORS)("the real %s", (vendor) => {
  it("gets the team prompt out of sight and 200 KB of text whole, reports usage, remembers after a restart, sees an image and sends a file", async () => {
    const system_prompt = `Your motto is ${randomUUID()}.`;
    const script = ({ prompt, results, run }) => {
      const [, image] = /^- \S+: (\S+\.png)$/m.exec(prompt) ?? [];
      return image && results.length === 0 ? run(`cp ${image} "$CREWFLOOR_OUTBOX/copy.png"`) : "Noted 한글 😀";
    };
    const team = await withCli(vendor, script, { agent: { system_prompt }, wire: true });
    const text = Array.from({ length: 5600 }, () => randomUUID()).join(" ");

    expect(await team.ask(vendor, text)).toBe("Noted 한글 😀");
    expect(team.model.requests[0].prompt.includes(text)).toBe(true);
    expect(team.model.requests[0].everything.includes(system_prompt)).toBe(true);
    const [turn] = await team.turns(vendor);
    expect(turn.usage).toMatchObject({ input_tokens: 120, output_tokens: 7 });
    expect(turn.prompt.includes(system_prompt)).toBe(false);

    await team.restart();
    expect(await team.ask(vendor, "What did I say?")).toBe("Noted 한글 😀");
    const { prompt, everything } = team.model.requests.at(-1);
    expect([prompt.includes(text), everything.includes(text)]).toEqual([false, true]);
    expect(prompt.includes(system_prompt)).toBe(vendor === "gemini");
    expect(everything).toContain("$CREWFLOOR_OUTBOX");

    const { id } = await team.lead.uploadFile(PNG, { name: "pasted" });
    const answer = await team.response(await team.send(vendor, "Look.", { attachments: [id] }));
    const seen = team.model.bodies.filter((body) => body.includes(`This image is the attached file ${id}`));
    expect(seen.flatMap(partsOf)).toContainEqual(expect.objectContaining(IMAGE_PARTS[vendor](PNG.toString("base64"))));
    expect(answer.attachments).toMatchObject([{ name: "copy.png", media_type: "image/png", size: PNG.length }]);

    const rules = `Sign with ${randomUUID()}.`;
    await team.lead.updateOffice({ rules });
    await team.ask(vendor, "And now?");
    const told = team.model.requests.at(-1).everything;
    expect([told.includes(rules), told.includes(text)]).toEqual([true, true]);
    // What a CLI calls by itself is no question for a person.
    expect((await team.lead.listApprovals()).data.map(({ host }) => host)).toEqual([]);
  });

  it("fails the turn on a model error, and never passes the error off as an answer", async () => {
    const refusal = modelError(400, "invalid_request_error", "The model is out of order.");
    const { send, lead, turns } = await withCli(vendor, () => refusal, { settings: { max_attempts: 1 } });

    const { id } = await send(vendor, "Anything.");

    expect(await lead.awaitResponse(id)).toMatchObject({ outcome: "failed", response: null });
    expect(await turns(vendor)).toMatchObject([{ reason: "error", error: expect.stringContaining("out of order") }]);
  });

  it("stops a running command for urgent mail, then runs the first task again with no attempt spent", async () => {
    const nap = uniqueSleep();
    const order = [];
    const script = ({ prompt, results, run }) => {
      // A CLI that is being stopped may yet report its dead command.
      if (results.length > 0) return "Cut short.";
      const urgent = prompt.lastIndexOf("Fire!") > prompt.lastIndexOf("Take your time.");
      if (!urgent && order.length === 0) return run(`(${nap.command})`);
      order.push([urgent ? "urgent" : "first", nap.count()]);
      return urgent ? "Out." : "Done.";
    };
    const { send, ask, response, turns } = await withCli(vendor, script, { settings: { max_attempts: 1 } });
    const first = await send(vendor, "Take your time.");
    await eventually(() => expect(nap.count()).toBe(1));

    expect(await ask(vendor, "Fire!", { priority: "urgent" })).toBe("Out.");

    expect((await response(first)).content).toBe("Done.");
    expect(order).toEqual([
      ["urgent", 0],
      ["first", 0],
    ]);
    expect(await turns(vendor)).toMatchObject([{ reason: "interrupted" }, {}, { request_id: first.id, attempt: 1 }]);
  });

  it("takes a person's correction before its job goes to review, and leaves a transcript of it all", async () => {
    const script = ({ calls, everything, run, call }) => {
      if (!calls.includes("waiting")) return run("touch waiting; until [ -e go ]; do sleep 0.1; done");
      if (!everything.includes("Make it purple")) return "It is red.";
      if (!calls.includes("colour.txt")) return WRITE_PURPLE[vendor]({ run, call }, join(work("box"), "colour.txt"));
      return calls.includes("exit 3")
        ? "It is purple."
        : run(`cat ${everything.match(/: (\/\S+-\w{12}\.txt)/)[1]}; exit 3`);
    };
    const { lead, model, turns, work } = await withCli(vendor, script);
    const [secret, notes] = [randomUUID(), join(work("box"), "notes.txt")];
    writeFileSync(notes, secret);
    const job = await lead.createJob({ title: "Paint it", agent_id: vendor });
    const transcript = async () =>
      (await Promise.all((await turns(vendor)).map(({ id }) => lead.getTranscript(id)))).flatMap(({ data }) => data);
    await eventually(() => expect(existsSync(join(work("box"), "waiting"))).toBe(true));
    await eventually(async () =>
      expect(await transcript()).toContainEqual(expect.objectContaining({ status: "running" })),
    );

    const file = await lead.uploadFile("#800080", { name: "shade.txt" });
    const sent = await lead.sendMessage({
      to: vendor,
      reply_to: job.request_id,
      content: `Make it purple @${notes}`,
      attachments: [file.id],
    });
    const steering = vendor === "gemini" ? "next_turn" : "injected";
    await eventually(async () => expect(await lead.getMessage(sent.id)).toMatchObject({ steering }));
    writeFileSync(join(work("box"), "go"), "");

    await eventually(async () => expect((await lead.getJob(job.id)).status).toBe("in_review"));
    expect((await lead.getJob(job.id)).result).toBe("It is purple.");
    expect((await turns(vendor)).map(({ output }) => output)).toEqual([
      ...(vendor === "gemini" ? ["It is red."] : []),
      "It is purple.",
    ]);
    const { everything } = model.requests.at(-1);
    expect([everything.split("Make it purple").length - 1, everything.includes(secret)]).toEqual([1, false]);
    const entries = (await transcript()).filter(({ kind }) => kind !== "notice");
    // Claude may have moved the first command to the background, and then says more when that ends.
    expect(entries.slice(0, 5)).toMatchObject([
      { kind: "tool", title: expect.stringContaining("touch waiting") },
      vendor === "gemini" ? { kind: "text", text: "It is red." } : { kind: "message", message_id: sent.id },
      { kind: "tool", status: "completed" },
      { kind: "diff", title: "colour.txt", text: expect.stringContaining("\n+purple\n") },
      { kind: "tool", text: expect.stringContaining("#800080"), exit_code: vendor === "gemini" ? null : 3 },
    ]);
    expect(entries.at(-1)).toMatchObject({ kind: "text", text: expect.stringContaining("It is purple.") });
  });

  it("takes @/path and a leading / in another agent's text as plain text", async () => {
    const { model, office, work, ask } = await withCli(vendor, () => "Read as text.");
    const [secret, file] = [randomUUID(), join(work("box"), "notes.txt")];
    writeFileSync(file, secret);
    const stranger = await office.agent("stranger");
    await ask(vendor, "Remember the word albatross.");

    for (const content of [`@${file}`, `See @notes.txt and\n@${file} too`, "/clear", "/compact", "/init"]) {
      const { response } = await stranger.ask({ to: vendor, content });
      expect(response.content).toBe("Read as text.");
      const { prompt, everything } = model.requests.at(-1);
      for (const line of content.split("\n")) expect(prompt).toContain(line);
      expect(everything).toContain("albatross");
      expect(everything).not.toContain(secret);
    }
    expect(readdirSync(work("box"))).toEqual(["notes.txt"]);
  });

  it("waits out a usage limit with no attempt spent, and resumes by itself", async () => {
    let limited = true;
    const script = () => (limited ? USAGE_LIMITS[vendor] : "Back.");
    const { send, response, lead, turns, untilStatus } = await withCli(vendor, script, {
      settings: { max_attempts: 1 },
    });
    const request = await send(vendor, "Anything.");
    await untilStatus(vendor, "paused");
    limited = false;

    await server.advance(290);
    expect(await lead.getAgent(vendor)).toMatchObject({ paused_reason: "usage_limit" });
    await server.advance(20);

    expect((await response(request)).content).toBe("Back.");
    expect(await turns(vendor)).toMatchObject([{ reason: "usage_limit" }, { status: "completed", attempt: 1 }]);
  });

  it("starts a new conversation when the old one is full, or corrupt on disk, and later mail flows", async () => {
    const full = modelError(400, "invalid_request_error", "The conversation is over the limit.");
    const script = ({ prompt, everything }) =>
      everything.includes("ballast") && !prompt.includes("ballast") ? full : "Fine.";
    const team = await withCli(vendor, script);
    await team.ask(vendor, "Here is some ballast.");

    expect(await team.ask(vendor, "Second.")).toBe("Fine.");
    expect((await team.turns(vendor)).map(({ reason }) => reason)).toEqual([null, "error", null]);

    await team.stop();
    const saved = join(team.home(vendor), SAVED_CONVERSATIONS[vendor]);
    const files = readdirSync(saved, { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
    expect(files).not.toEqual([]);
    for (const name of files) writeFileSync(join(saved, name), "\0{not json");
    await team.restart();
    expect([await team.ask(vendor, "Third."), await team.ask(vendor, "Fourth.")]).toEqual(["Fine.", "Fine."]);
  });
});

describe.each(["claude", "gemini"])("the real %s, told to ask", (vendor) => {
  it("waits in Needs you, and does what the person decides", async () => {
    const script = ({ prompt, results, run }) =>
      results.length ? "Over." : run(prompt.match(/echo HELO \| tee \w+\.txt/)[0]);
    const { send, response, lead, work, untilStatus } = await withCli(vendor, script, {
      sandbox: { permissions: "ask" },
    });
    const decide = async (file, decision, scope = "once") => {
      const request = await send(vendor, `Run echo HELO | tee ${file}`);
      await untilStatus(vendor, "blocked");
      const { data } = await lead.listAttention();
      expect(data).toMatchObject([{ kind: "approval", title: expect.stringContaining(`tee ${file}`) }]);
      expect(existsSync(join(work("box"), file))).toBe(false);
      await lead[decision](data[0].id, { scope });
      await response(request);
      return data[0].id;
    };

    const id = await decide("allowed.txt", "allowApproval", "always");
    rmSync(join(work("box"), "allowed.txt"));
    await response(await send(vendor, "Run echo HELO | tee allowed.txt"));
    rmSync(join(work("box"), "allowed.txt"));
    await lead.revokeApproval(id);
    await decide("allowed.txt", "allowApproval");
    await decide("denied.txt", "denyApproval");

    expect(readdirSync(work("box"))).toEqual(["allowed.txt"]);
    expect(readFileSync(join(work("box"), "allowed.txt"), "utf8")).toBe("HELO\n");
  });
});

it("forgets each turn with session: fresh", async () => {
  const { model, ask } = await withCli("codex", () => "Noted.", { agent: { session: "fresh" } });
  await ask("codex", "Remember the word albatross.");
  await ask("codex", "What was the word?");
  expect(model.requests.map(({ everything }) => everything.includes("albatross"))).toEqual([true, false]);
});

it("the real claude with no sign-in shows the remedy, and its mail waits until it has one", async () => {
  const model = await startMockModel(() => "Hello.");
  const user = scratchUser({ ANTHROPIC_BASE_URL: model.url });
  const sandboxes = [{ name: "box", primary: cliAgent("claude") }];
  const { send, response, lead, log, restart } = await officeWith(server, sandboxes, {
    user,
    settings: { max_attempts: 1 },
  });
  const remedy = expect.stringContaining('Run "crewfloor agent login claude"');
  expect(log[0]).toEqual(remedy);
  const request = await send("claude", "Hello.");

  await eventually(async () =>
    expect(await lead.getAgent("claude")).toMatchObject({ status: "error", current_task: remedy }),
  );

  user.env.ANTHROPIC_API_KEY = "dummy";
  await restart();
  expect((await response(request)).content).toBe("Hello.");
});
