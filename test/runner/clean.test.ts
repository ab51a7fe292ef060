import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { jobAgent, teamOn, userWith } from "./jobs";
import { crewfloor } from "./team-run";

const server = useTestServer();

it("crewfloor clean lists what closed jobs and former agents left, and removes it only with --yes", async () => {
  const kept = { name: "api", repo: ".", isolation: "permissive", primary: jobAgent("dev") };
  const { user, job, lead, office, stop, work } = await teamOn(server, userWith(), {
    ...kept,
    sub_agents: [jobAgent("gone")],
  });
  const merged = await job("Merged", "$ touch a; git add a; git stash -q; touch merged.txt");
  const dropped = await job("Dropped", "$ touch dropped.txt");
  const edited = await job("Edited", "$ touch edited.txt");
  await job("Open", "$ touch open.txt");
  await stop();
  user.writeTeam({ office: office.slug, sandboxes: [kept] });
  user.git("merge", "--squash", merged.changes.branch);
  user.git("commit", "--message", "Squashed");
  user.git("switch", edited.changes.branch);
  user.commit({ "mine.txt": "mine" });
  user.git("switch", "main");
  for (const { id } of [merged, edited]) await lead.updateJob(id, { status: "done" });
  await lead.updateJob(dropped.id, { status: "cancelled" });
  const clean = async (...flags) =>
    (await crewfloor(user, ["clean", "--url", server.url, "--token", server.adminToken, ...flags]).finished).stdout;
  const before = user.git("for-each-ref");

  const listed = await crewfloor(user, ["clean", "--url", server.url, "--token", server.adminToken]).finished;
  expect(listed.stdout).toMatch(/^2\tbranch\tcrewfloor\/job-2-dropped\t\w+\tnot merged\t$/m);
  expect(listed.stderr).toContain("--yes to remove these 4");
  expect(user.git("for-each-ref")).toBe(before);

  expect(JSON.parse(await clean("--yes", "--json"))).toMatchObject([
    { job: 1, kind: "branch", name: merged.changes.branch, commit: merged.changes.commit, merged: true, removed: true },
    { job: 1, kind: "kept_ref", removed: true },
    { job: 2, kind: "branch", merged: false, removed: true },
    { job: 3, kind: "branch", spared_because: "it has commits of yours", removed: false },
    { job: 3, kind: "kept_ref", removed: false },
    { job: null, kind: "directory", name: `${work("api")}.gone`, removed: true },
  ]);
  expect([...new Set(user.git("for-each-ref").match(/job-\d/g))].sort()).toEqual(["job-3", "job-4"]);
  expect([existsSync(work("api")), existsSync(`${work("api")}.gone`)]).toEqual([true, false]);
});

it("crewfloor clean spares a branch on which an agent went on from the user's commit, and one that an open job waits for", async () => {
  const { user, job, sendBack, lead } = await teamOn(server, userWith(), { isolation: "permissive" });
  const shared = await job("Shared", "$ touch first.txt");
  const alone = await job("Alone", "$ touch alone.txt");
  user.git("switch", shared.changes.branch);
  user.commit({ "mine.txt": "mine" });
  user.git("switch", "main");
  user.commit({ "later.txt": "later" });
  await sendBack(shared, "$ touch second.txt");
  await sendBack(alone, "$ git merge -q --no-edit origin/base");
  const needed = await job("Needed", "$ touch needed.txt");
  await lead.updateJob(needed.id, { status: "done" });
  await lead.createJob({ title: "Next", depends_on: [needed.id] });
  for (const { id } of [shared, alone]) await lead.updateJob(id, { status: "cancelled" });

  const flags = ["--url", server.url, "--token", server.adminToken, "--yes", "--json"];
  expect(JSON.parse((await crewfloor(user, ["clean", ...flags]).finished).stdout)).toMatchObject([
    { job: 1, spared_because: "it has commits of yours", removed: false },
    { job: 2, removed: true },
    { job: 3, spared_because: "job 4 waits for it", removed: false },
  ]);
  expect(user.git("rev-parse", needed.changes.branch)).toBe(needed.changes.commit);
});
