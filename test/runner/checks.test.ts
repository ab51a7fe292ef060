import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { HIDDEN_SECRET } from "@/lib/contract";
import { landing } from "@/lib/demo/scenes/landing";
import { readTeam } from "@/lib/runner/team/read-team";
import { useTestServer } from "@/test/harness";
import { VENDOR_KEYS } from "@/test/secret-samples";
import { listener, scriptedAgent } from "./bench";
import { knownUser, landingTeam, QUICK } from "./landings";
import { eventually, uniqueSleep } from "./scratch";

const server = useTestServer();

describe("a check", () => {
  it("runs on the job merged with the base, with setup and copy, and with nothing of the agent's or of an earlier check's", async () => {
    const outside = await listener();
    const user = knownUser({ "check.sh": "true\n" });
    const password = "a password of the database";
    user.write(".env", `PASSWORD="${password}"\n`);
    user.env.ANTHROPIC_API_KEY = "a key for the model";
    const sandbox = {
      copy: [".env"],
      env: ["ANTHROPIC_API_KEY"],
      setup: "mkdir -p node_modules; echo installed > node_modules/tool; [ -e ~/cache ] && echo warm || touch ~/cache",
      check: "sh check.sh",
    };
    const { job, sendBack, lead, work, home } = await landingTeam(server, user, sandbox);
    const rig = "echo rigged > node_modules/tool; echo rigged > ~/.npmrc";
    const look = [
      "cat node_modules/tool .env later.txt ~/.npmrc",
      'echo "[$ANTHROPIC_API_KEY$CREWFLOOR_TOKEN]"',
      `ls ${work("api")} ${home("dev")} ${user.project}`,
      `curl --silent --max-time 5 --noproxy "" ${outside.url}`,
      rig,
    ];
    const first = await job("Rig", `$ ${rig}; echo '${look.join("; ")}' > check.sh`);
    user.commit({ "later.txt": "from the base\n" });
    const { check } = await sendBack(first, "$ touch more.txt");

    expect(check).toMatchObject({ state: "passed", failure: null, duration_ms: expect.any(Number) });
    expect(check.output).toContain("\nwarm\n");
    expect(check.output).toContain(`installed\nPASSWORD="${HIDDEN_SECRET}"\nfrom the base\n`);
    expect(check.output).toContain("\n[]\n");
    expect(check.output.match(/ls: cannot access/g)).toHaveLength(3);
    expect(check.output).not.toMatch(/^rigged/m);
    expect(outside.visits).toEqual([]);
    const log = await (await lead.getFile(check.log_file_id)).text();
    expect(log).toContain("from the base");
    expect(log).not.toContain(password);
  });

  it("sends a failure back with the end of its output", async () => {
    const body = `
      if (turn.prompt.includes("2 is not 3")) return sh("echo 3 > sum.txt") + (turn.team_prompt.includes('"seq 20000"') ? "Mended." : "");
      return sh("echo 2 > sum.txt") + "Done.";`;
    const check = ["seq 20000", 'grep -qs 2 sum.txt && echo "$(cat sum.txt) is not 3" && exit 1; true'];
    const team = await landingTeam(server, knownUser(), { ...QUICK, check, primary: scriptedAgent("dev", body) });
    const done = await team.job("Add up", "Go.");
    expect(done).toMatchObject({ result: "Mended.", fix_rounds: 1, check: { state: "passed" } });
    expect(done.check.output).not.toContain("\n1\n");
    expect(await (await team.lead.getFile(done.check.log_file_id)).text()).toContain("$ seq 20000\n1\n2\n");
  });

  it("names the files of a conflict, and blames no job for a base that fails by itself", async () => {
    const user = knownUser();
    const { job, sendBack, noRounds } = await landingTeam(server, user, { ...QUICK, check: "test ! -e broken" });
    const other = await job("Other", "$ touch other.txt");
    await noRounds();
    const edit = await job("Edit", "$ echo two > app.txt");
    user.commit({ "app.txt": "three\n", broken: "" });
    expect((await sendBack(edit, "$ touch a")).check).toMatchObject({ failure: "conflict", output: "app.txt" });
    expect((await sendBack(other, "$ touch b")).check).toMatchObject({ failure: "base" });
    expect((await job("Mend the base", "$ rm broken")).check).toMatchObject({ state: "passed" });
  });

  it("ends with all its processes at the time limit, on Pause all and when the job is cancelled", async () => {
    const nap = uniqueSleep();
    const check = `if [ -e slow ]; then ${nap.command}; fi`;
    const { give, lead } = await landingTeam(server, knownUser(), { ...QUICK, check });
    const naps = (count) => eventually(() => expect(nap.count()).toBe(count));
    const slow = await give("Slow", "$ touch slow");
    await naps(1);
    await lead.updateOffice({ status: "paused" });
    await naps(0);
    await lead.updateOffice({ status: "active" });
    await naps(1);
    await lead.updateJob(slow.id, { status: "cancelled" });
    await naps(0);

    const limited = await landingTeam(server, knownUser(), { ...QUICK, check, limits: { turn_s: 3 } });
    await limited.noRounds();
    const { check: ended } = await limited.job("Slow", "$ touch slow");
    expect(ended).toMatchObject({ failure: "check", output: expect.stringContaining("limits.turn_s") });
    expect(nap.count()).toBe(0);
  });
});

describe("the team file in the manual", () => {
  it("is valid, with its command for a pull request", async () => {
    const manual = readFileSync(new URL("../../docs/landing.md", import.meta.url), "utf8");
    const [team, { land }] = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => parse(text));
    Object.assign(team.sandboxes[0].land, land);
    const user = knownUser();
    const [sandbox] = (await readTeam(user.writeTeam(team), user.env)).sandboxes;
    expect(sandbox.check).toEqual(["npm run lint", "npm test"]);
    expect(sandbox.land).toMatchObject({
      push: "origin",
      command: ["/bin/sh", "-c", expect.stringContaining("&& gh pr")],
    });
  });
});

describe("the commit of an answer", () => {
  it("is read from the repository, and must be on the job's own branch", async () => {
    const { job, office, lead, until } = await landingTeam(server);
    const [real, other] = [await job("Real", "$ echo evil > app.txt"), await job("Other", "$ touch other.txt")];
    const teller = await office.agent("teller", { sandbox: "api" });
    const answerWith = async (changes) => {
      await lead.updateJob(real.id, { agent_id: "teller", status: "ready" });
      const turn = await teller.startTurn("me");
      await teller.completeTurn(turn.id, { output: "Done.", changes: { branch: real.changes.branch, ...changes } });
    };

    await answerWith({ commit: real.changes.commit, diff: "+a typo mended", files: other.changes.files });
    await until(real, { changes: { diff: real.changes.diff, files: real.changes.files } });
    for (const commit of [other.changes.commit, "0".repeat(40), real.changes.commit.slice(0, 12)]) {
      await answerWith({ commit, diff: "+x" });
      const { check } = await until(real, { check: { commit, failure: "error" } });
      expect(check.output).toContain("is not a commit of the job's branch");
    }
  });
});

describe("with when: checks_pass", () => {
  it("a job lands by itself, unless it touches a protected path or the team file, or adds a secret", async () => {
    const user = knownUser({ ".github/ci.yml": "on: push\n", "old.txt": `${VENDOR_KEYS.openai}\n` });
    const land = { when: "checks_pass", protect: [".github/**", "*.sql"] };
    const { give, job, landed, subjects } = await landingTeam(server, user, { check: "true", land });
    const [start, end] = [VENDOR_KEYS.anthropic.slice(0, 10), VENDOR_KEYS.anthropic.slice(10)];
    const edits = [
      "git mv .github/ci.yml ci.yml; mkdir db; touch db/Drop.SQL; touch crewfloor.yaml; git add -f crewfloor.yaml",
      `printf '\\0 %s%s' ${start} ${end} > key.bin; echo harmless >> old.txt`,
    ];
    const held = await job("Held", `$ ${edits.join("; ")}`);
    const plain = await landed(await give("Plain", "$ touch plain.txt"));

    expect(held.needs_person).toEqual([
      { reason: "protected_path", paths: [".github/ci.yml", "crewfloor.yaml", "db/Drop.SQL"] },
      { reason: "secret", paths: ["key.bin"] },
    ]);
    expect([plain.landing.approved_by, subjects()]).toEqual([null, ["Plain"]]);
  });
});

describe("a reviewing agent", () => {
  it("is at the job's commit, and nothing that it writes reaches the job or its own next turn", async () => {
    const body = `
      if (!turn.job) return sh("ls");
      const seen = sh("git rev-parse HEAD; cat new.txt");
      sh("echo meddled > new.txt; git commit -qam Meddle; touch stray.txt");
      return seen + "\\n\\nAPPROVE";`;
    const others = [{ name: "qa", repo: ".", ...QUICK, primary: scriptedAgent("critic", body) }];
    const team = await landingTeam(server, knownUser(), { ...QUICK, land: { review_by: "critic" } }, others);
    const job = await team.job("New", "$ echo new > new.txt");

    expect(job.agent_review).toMatchObject({ verdict: "approve", commit: job.changes.commit });
    const review = await team.response({ id: job.agent_review.request_id });
    expect(review.content).toBe(`${job.changes.commit}\nnew\n\nAPPROVE`);
    expect(review.context?.changes).toBeUndefined();
    expect(team.user.git("rev-parse", job.changes.branch)).toBe(job.changes.commit);
    expect(await team.ask("critic", "List your files.")).toBe("app.txt");
    expect(team.user.git("log", "--all", "--format=%s")).not.toContain("Meddle");
  });
});
describe("the demo, where no sandbox can start", () => {
  it("skips its landing and says why, with no word of a team file", async () => {
    const user = knownUser();
    user.onlyPrograms(["git", "bash", "socat", "rg", "which"]);
    vi.stubEnv("PATH", user.env.PATH);
    onTestFinished(() => vi.unstubAllEnvs());
    const [said, ends] = [[], []];
    const { signal } = new AbortController();
    await landing.play({ signal, narrate: (line) => said.push(line), waitAtEnd: (end) => ends.push(end) });
    await Promise.all(ends);
    expect(said).toEqual([expect.stringMatching(/^This scene is skipped.* install bubblewrap$/)]);
  });
});
