import { createHash, randomBytes } from "node:crypto";
import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { scriptedAgent, shellAgent } from "./bench";
import { eventually } from "./scratch";
import { officeWith } from "./team-run";

const server = useTestServer();

const alone = (primary, sandbox = {}, options = {}) =>
  officeWith(server, [{ name: "box", primary, ...sandbox }], options);

const UNTIL_GO = "touch started; until [ -e go ]; do sleep 0.05; done";

describe("a command", () => {
  it("reads the prompt on standard input, and its output is the answer", async () => {
    const { ask, turns } = await alone(shellAgent("bot", "sha256sum"));
    const answer = await ask("bot", "$(touch x) `y` 'z' 한글");
    const [{ prompt }] = await turns("bot");
    expect(answer).toBe(`${createHash("sha256").update(prompt).digest("hex")}  -`);
  });

  it("gets 200 KB of task text whole", async () => {
    const { ask } = await alone(shellAgent("bot", "grep -o 'BEGIN.*END'"));
    const text = `BEGIN${randomBytes(100_000).toString("hex")}END`;
    expect((await ask("bot", text)) === text).toBe(true);
  });

  it("may print a byte at a time, NUL and half an emoji", async () => {
    const body = `
      const bytes = [...Buffer.from("한글 😀|\\0|"), ...Buffer.from("😀").subarray(0, 2)];
      for (const byte of bytes) await new Promise((next) => setTimeout(next, 10, fs.writeSync(1, Buffer.of(byte))));`;
    const { ask, turns } = await alone(scriptedAgent("bot", body));
    expect(await ask("bot", "Speak.")).toBe("한글 😀|\uFFFD|\uFFFD");
    const [{ activity }] = await turns("bot");
    expect(activity.map(({ text }) => text).join("")).toBe("한글 😀|\uFFFD|\uFFFD");
  });

  it("has an answer that is too long cut, and is told so", async () => {
    const { ask } = await alone(shellAgent("bot", "yes 한글 | head -c 3000000"));
    expect(await ask("bot", "Speak.")).toMatch(/^한글\n.*\[Cut here: the rest was over the limit of 256 KiB\.\]$/s);
  });

  it("shows what it prints while it is still running", async () => {
    const { send, turns } = await alone(shellAgent("bot", `echo halfway; ${UNTIL_GO}`));
    await send("bot", "Go.");
    await eventually(async () =>
      expect(await turns("bot")).toMatchObject([{ status: "live", activity: [{ text: "halfway\n" }] }]),
    );
  });

  it("can call the office as itself, from inside its sandbox", async () => {
    const body = 'return (await api("/agents/me")).handle';
    expect(await (await alone(scriptedAgent("bot", body))).ask("bot", "Who are you?")).toBe("bot");
  });

  it("fails by its exit code, with what it wrote to standard error, and is tried again", async () => {
    const { ask, turns } = await alone(
      shellAgent("bot", "[ -e tried ] && echo fine || { touch tried; echo broke >&2; exit 3; }"),
    );
    expect(await ask("bot", "Go.")).toBe("fine");
    expect(await turns("bot")).toMatchObject([
      { reason: "error", error: "It exited with code 3.\nbroke" },
      { attempt: 2 },
    ]);
  });

  it("asks to be left until a time of its choosing by exiting with 75", async () => {
    const later = new Date(server.clock.now().getTime() + 3600_000).toISOString();
    const { send, lead, untilStatus } = await alone(shellAgent("bot", `echo ${later}; exit 75`));
    await send("bot", "Go.");
    await untilStatus("bot", "paused");
    expect(await lead.getAgent("bot")).toMatchObject({ paused_reason: "usage_limit", paused_until: later });
  });

  it("is not restarted in a tight loop when the time that it names has passed", async () => {
    const { send, lead, untilStatus, turns } = await alone(shellAgent("bot", "echo 2000-01-01; exit 75"));
    await send("bot", "Go.");
    await untilStatus("bot", "paused");
    const soonest = new Date(server.clock.now().getTime() + 30_000).toISOString();
    expect(await lead.getAgent("bot")).toMatchObject({ paused_reason: "usage_limit", paused_until: soonest });
    expect(await turns("bot")).toHaveLength(1);
  });

  it("is given longer and longer rests while it fails every turn", async () => {
    const { ask, log } = await alone(shellAgent("bot", "echo >> runs; [ $(wc -l < runs) -gt 3 ] && echo back"));
    expect(await ask("bot", "Go.")).toBe("back");
    expect(log.join("\n")).toMatch(/takes no turn for 1 s.*takes no turn for 2 s/s);
  });
});
