import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/root.mjs";
import { expect, launchCli, test } from "../fixtures";
import { tempDir } from "../fixtures/command-line";
import { LandingTeam } from "../fixtures/landing-team";
import { terminal } from "./terminal";

/** Stands in for a model. It asks whom to greet, and writes what the newest words in its prompt call for. */
const AGENT = `case "$(cat)" in
  *"Say goodbye"*) sed s/HELLO/GOODBYE/ greeting.txt > farewell.txt; echo "Said goodbye.";;
  *"Louder"*) echo "HELLO, MINA" > greeting.txt; printf 'caf\\351\\r\\n' > latin.txt; echo "It is louder.";;
  *) call() { curl -sS -H "Authorization: Bearer $CREWFLOOR_TOKEN" "$@"; }
    messages="$CREWFLOOR_URL/api/offices/$CREWFLOOR_OFFICE/messages"
    question='{"to": "lead", "message_type": "question", "content": "Whom shall I greet?"}'
    id=$(call -H "Content-Type: application/json" -d "$question" "$messages" | grep -o '"id":"[^"]*' | head -n 1 | cut -c 7-)
    echo "I have asked" >&2
    until call "$messages/$id/response?wait_s=50" | grep -q "Greet Mina"; do sleep 1; done
    echo "writing the greeting" >&2; echo "Hello, Mina" > greeting.txt; echo "Greeted.";;
esac`;

const PLAN = `jobs:\r\n\t- key: 1\r\n\t  title: Write a greeting\r\n\t- title: Say goodbye\r\n\t  after: 1\r\n`;

test("a supervisor's day, with commands alone", async ({ server, office }) => {
  test.slow();
  const team = new LandingTeam(server, office.slug);
  const primary = { handle: "dev", adapter: "command", command: AGENT };
  await team.create({ "plan.yaml": `\uFEFF${PLAN}` }, { primary, check: "grep -i mina greeting.txt" });
  renameSync(join(team.home, "crewfloor.yaml"), join(team.repo, "crewfloor.yaml"));
  const cwd = join(team.repo, "src");
  mkdirSync(cwd);

  // No office is named: the team file above the directory says which is meant.
  const env = { HOME: team.home, CREWFLOOR_URL: server.url, CREWFLOOR_TOKEN: server.adminToken };
  const launch = (line: string) => launchCli(line.split(" "), { cwd, env });
  async function crewfloor(line: string): Promise<string> {
    const { code, stdout, stderr } = await launch(line).finished;
    expect(code, `${line}: ${stderr}`).toBe(0);
    return stdout;
  }
  const runner = launchCli(["run"], { cwd, env });
  const watching = await runner.waitFor(/Running dev/).then(() => launch("watch dev"));
  try {
    await watching.waitFor(/no turn yet/);
    expect(await crewfloor("job import ../plan.yaml --to dev")).toMatch(
      /^1\tWrite a greeting.*\n2\tSay goodbye\tready/,
    );
    await watching.waitFor(/I have asked/);
    const status = await crewfloor("status");
    expect(status).toContain("waits for lead");
    await crewfloor(`decide ${/^need\t(\w+)\tquestion/m.exec(status)?.[1]} answer Greet Mina`);
    expect(await crewfloor("job wait 1")).toBe("Job 1: in review.\n");
    await watching.waitFor(/log\twriting the greeting/);

    await crewfloor("job back 1 Louder, please");
    await crewfloor("job wait 1");
    const shown = await crewfloor("job show 1");
    expect(shown).toMatch(/^check\tpassed.*^check_output\tHELLO, MINA/ms);
    const crewfloorLine = `"${process.execPath}" "${join(root, "bin/crewfloor.mjs")}"`;
    const applied = spawnSync(
      "/bin/sh",
      ["-c", `${crewfloorLine} job diff 1 | git apply && cat latin.txt && rm *.txt`],
      {
        cwd: team.repo,
        env: { ...env, PATH: "/usr/bin:/bin" },
      },
    );
    expect([applied.status, applied.stdout.toString("latin1")]).toEqual([0, "caf\xe9\r\n"]);

    expect(await crewfloor("job land 1 --wait")).toContain(`Approved commit ${/^commit\t(\w+)/m.exec(shown)?.[1]} `);
    await crewfloor("job wait 2");
    const landed = await crewfloor("job land 2 --wait");
    expect(landed).toContain(`Job 2: landed as ${await team.git("rev-parse", "main")}.\n`);
    expect(await team.git("log", "--format=%s", "main")).toBe("Say goodbye\nWrite a greeting\nBegin");
    expect(readFileSync(join(team.repo, "farewell.txt"), "utf8")).toBe("GOODBYE, MINA\n");

    expect(await crewfloor("digest --since 1h")).toMatch(/^cost\t.*\nlanded\t1\t.*\nlanded\t2\t.*\n$/);
    expect(await crewfloor("clean --yes")).toMatch(/^1\tbranch\tcrewfloor\/job-1-\S+\t\w+\tmerged/m);
    expect(await team.git("branch", "--list", "crewfloor/job-*")).toBe("");
  } finally {
    await Promise.all([watching.stop("SIGINT"), runner.stop()]);
  }
});

test("job add takes standard input, but not a loop's, and does not hang on one that is left open", async ({
  server,
  office,
}) => {
  const { run, launch } = terminal(server, office);
  const leftOpen = launch(["job", "add", "Open", "--json"]).finished;
  const cwd = tempDir();
  writeFileSync(join(cwd, "titles"), "First\nSecond\n");
  const loop = launchCli([join(root, "bin/crewfloor.mjs")], {
    command: ["/bin/sh", "-c", 'while read title; do node "$0" job add "$title"; done < titles'],
    cwd,
  });
  expect(await loop.finished).toMatchObject({ code: 2, stderr: expect.stringContaining("has begun to read") });
  const finished = [await run(["job", "add", "Given", "--json"], { input: "\uFEFFOne\nTwo\n" }), await leftOpen];
  expect(finished.map(({ stdout }) => JSON.parse(stdout).description)).toEqual(["One\nTwo", null]);
});
