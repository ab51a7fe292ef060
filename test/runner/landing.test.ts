import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { jobAgent, userWith } from "./jobs";
import { knownUser, landingTeam, QUICK } from "./landings";
import { eventually, uniqueSleep } from "./scratch";

const server = useTestServer();

describe("a job", () => {
  it("lands as one commit of the user's, on a tree that is not checked twice", async () => {
    const user = knownUser({ "notes.txt": "mine\n" });
    const { job, land, checked, subjects, read } = await landingTeam(server, user, { check: "test -e a.txt" });
    const given = await job("Add two files", "$ echo a > a.txt; git add .; git commit -qm First; echo b > b.txt");
    user.write("notes.txt", "mine, edited\n");
    const { landing } = await land(given);

    expect(subjects()).toEqual(["Add two files"]);
    expect(user.git("show", "--no-patch", "--format=%H%n%an <%ae>%n%cn%n%(trailers)").split("\n")).toEqual([
      landing.landed_commit,
      "Mina Park <mina@example.com>",
      "Mina Park",
      `Crewfloor-Job: 1 ${given.id}`,
      `Crewfloor-Commit: ${given.changes.commit}`,
      "Crewfloor-Agent: dev",
      expect.stringMatching(/^Crewfloor-Approved-By: \w+$/),
    ]);
    expect(checked()).toEqual([user.git("rev-parse", "main^{tree}")]);
    expect([read("b.txt"), read("notes.txt"), user.git("status", "--short")]).toEqual([
      "b\n",
      "mine, edited\n",
      "M notes.txt",
    ]);
  });

  it("brings back no commit that was dropped from the base, and lands on a base that is not checked out", async () => {
    const user = knownUser();
    user.commit({ "mistake.txt": "oops\n" });
    const { job, land, subjects } = await landingTeam(server, user);
    const given = await job("Add", "$ touch added.txt");
    user.git("reset", "--hard", "HEAD^");
    user.git("switch", "--create", "elsewhere");
    await land(given);
    expect([subjects(), user.git("ls-tree", "--name-only", "main")]).toEqual([
      ["Add"],
      ".gitignore\nadded.txt\napp.txt",
    ]);
    expect([subjects("HEAD"), user.git("status", "--short")]).toEqual([[], ""]);
  });

  it("is not landed again when the base has it already", async () => {
    const user = knownUser();
    const { job, land, subjects } = await landingTeam(server, user);
    const [one, two] = [await job("One", "$ echo more >> app.txt"), await job("Two", "$ touch two.txt")];
    user.git("merge", "--squash", one.changes.branch);
    user.git("commit", "--message", `One\n\nCrewfloor-Job: 1 ${one.id}\nCrewfloor-Commit: ${one.changes.commit}`);
    const earlier = user.git("rev-parse", "HEAD");
    user.commit({ "app.txt": "rewritten since\n", "two.txt": "" });
    expect((await land(one)).landing.landed_commit).toBe(earlier);
    expect((await land(two)).landing.detail).toContain("already");
    expect(subjects()).toEqual(["One", "Work by the user"]);
  });

  it("cannot land until git knows the user, and says so", async () => {
    const { job, approve } = await landingTeam(server, userWith());
    const given = await job("Add", "$ touch added.txt");
    await expect(approve(given)).rejects.toThrow("git config --global user.name");
  });

  it("cannot land on a base that is no branch, and says so", async () => {
    const user = knownUser();
    user.git("tag", "v1");
    const { job, approve } = await landingTeam(server, user, { ...QUICK, base: "v1" });
    await expect(approve(await job("Add", "$ touch added.txt"))).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(/"base" must be a branch of .* "v1" is not\. Name one\./),
    });
  });
});

describe("jobs that wait together", () => {
  it("are checked once, and land in the order of their approval, from several sandboxes", async () => {
    const user = knownUser();
    const notes = join(user.root, "checks");
    const same = { ...QUICK, repo: ".", base: "main", write: [notes] };
    const web = {
      ...same,
      name: "web",
      check: [`git rev-parse HEAD^{tree} >> ${notes}/trees`, "true"],
      primary: jobAgent("ui"),
    };
    const team = await landingTeam(server, user, { ...QUICK, check: "true" }, [web]);
    const jobs = [
      await team.job("A", "$ touch a"),
      await team.job("B", "$ touch b", "ui"),
      await team.job("C", "$ touch c"),
    ];
    await team.approveTogether([jobs[2], jobs[1], jobs[0]]);
    await Promise.all(jobs.map(team.landed));
    expect(team.subjects()).toEqual(["C", "B", "A"]);
    expect(team.checked().slice(3)).toEqual([user.git("rev-parse", "main^{tree}")]);
  });

  it("are split when they fail, and only those at fault go back", async () => {
    const team = await landingTeam(server, knownUser(), { ...QUICK, check: "! ls oil water" });
    const edits = {
      Oil: "touch oil",
      Water: "touch water; echo wet > app.txt",
      Dry: "echo dry > app.txt",
      Damp: "echo damp > app.txt",
      Salt: "touch salt",
    };
    const jobs = [];
    for (const [title, edit] of Object.entries(edits)) jobs.push(await team.job(title, `$ ${edit}`));
    await team.noRounds();
    await team.approveTogether(jobs);

    await team.landed(jobs[4]);
    await team.until(jobs[1], { landing: { state: "failed" }, check: { failure: "check" } });
    await team.until(jobs[3], { landing: { state: "failed" }, check: { failure: "conflict", output: "app.txt" } });
    expect(team.subjects()).toEqual(["Oil", "Dry", "Salt"]);
    const tips = team.user.git("log", "--walk-reflogs", "--format=%T", "main").split("\n").slice(0, -1);
    expect(team.checked()).toEqual(expect.arrayContaining(tips));
  });

  it("are not blamed for a base that has come to fail", async () => {
    const team = await landingTeam(server, knownUser(), { ...QUICK, check: "test ! -e broken" });
    const jobs = [await team.job("A", "$ touch a"), await team.job("B", "$ touch b")];
    team.user.commit({ broken: "" });
    await team.approveTogether(jobs);
    const failed = { state: "failed", detail: expect.stringContaining("The base fails the check by itself") };
    for (const job of jobs) await team.until(job, { status: "in_review", fix_rounds: 0, landing: failed });
  });

  it("go on without one whose approval is withdrawn during the check, and start again when the base moves", async () => {
    const user = knownUser();
    const notes = join(user.root, "checks");
    const check = `while [ -e ${notes}/hold ]; do sleep 0.05; done`;
    const team = await landingTeam(server, user, { ...QUICK, check });
    const jobs = [await team.job("A", "$ touch a"), await team.job("B", "$ touch b"), await team.job("C", "$ touch c")];
    const checks = (count) => eventually(() => expect(team.checked()).toHaveLength(count));
    user.write(join(notes, "hold"), "");
    await team.approveTogether(jobs);
    await checks(4);
    await team.lead.withdrawLanding(jobs[0].id);
    await checks(5);
    user.commit({ "mine.txt": "" });
    rmSync(join(notes, "hold"));
    await team.landed(jobs[2]);
    expect(team.subjects()).toEqual(["Work by the user", "B", "C"]);
    expect(team.checked().slice(5)).toEqual([user.git("rev-parse", "main^{tree}")]);
  });
});

describe("the user's working tree", () => {
  it("is left alone while their files or a merge are in the way, and then the landing goes on", async () => {
    const user = knownUser({ ".gitignore": "crewfloor.yaml\n.env\nbuild\n", "was-a-folder/tracked": "" });
    user.git("config", "merge.autoStash", "true");
    const { job, approve, waiting, landed, read, subjects } = await landingTeam(server, user);
    const edits =
      "echo job | tee app.txt new.txt .env; mkdir build; touch build/out; rm -r was-a-folder; touch was-a-folder";
    const given = await job("Overlap", `$ ${edits}; git add -f .env build`);
    const mine = [".env", "app.txt", "build", "new.txt", "was-a-folder/.env"];
    for (const path of mine) user.write(path, "mine\n");

    await approve(given);
    const { landing } = await waiting(given, "would be overwritten");
    for (const path of mine)
      expect([read(path), landing.detail.includes(`"${path.split("/")[0]}"`)]).toEqual(["mine\n", true]);

    const side = user.git("commit-tree", "-p", "HEAD", "-m", "Side", "HEAD^{tree}");
    user.git("merge", "--no-commit", "--no-ff", "--no-autostash", side);
    await waiting(given, "A merge is under way");
    for (const path of mine) rmSync(join(user.project, path));
    user.git("reset", "--hard");
    await landed(given);
    expect([subjects(), read(".env"), user.git("status", "--short")]).toEqual([["Overlap"], "job\n", ""]);
  });

  it("keeps a submodule's files from a job that puts a file in its place", async () => {
    const [library, user] = [knownUser({ "lib.txt": "first\n" }), knownUser()];
    user.git("-c", "protocol.file.allow=always", "submodule", "add", library.project, "lib");
    user.git("commit", "--message", "Add the library");
    const { job, approve, waiting, landed, read } = await landingTeam(server, user);
    const given = await job("Replace", "$ git rm --quiet --force lib; echo inlined > lib");
    user.write("lib/mine.txt", "mine\n");

    await approve(given);
    await waiting(given, '"lib"');
    expect([read("lib/lib.txt"), read("lib/mine.txt")]).toEqual(["first\n", "mine\n"]);
    user.git("submodule", "deinit", "--force", "lib");
    await landed(given);
    expect(read("lib")).toBe("inlined\n");
  });

  it("is found in another worktree, and is waited for during a rebase and while its index is locked", async () => {
    const user = knownUser();
    user.commit({ "second.txt": "" });
    const { job, approve, waiting, landed } = await landingTeam(server, user);
    const given = await job("Add", "$ touch added.txt");
    const linked = join(user.root, "linked");
    user.git("switch", "--create", "elsewhere");
    user.git("worktree", "add", linked, "main");
    expect(() => user.git("-C", linked, "rebase", "--exec", "false", "HEAD^")).toThrow();

    await approve(given);
    await waiting(given, `A rebase is under way in ${linked}`);
    user.git("-C", linked, "rebase", "--continue");
    await landed(given);
    expect([existsSync(join(linked, "added.txt")), user.git("-C", linked, "status", "--short")]).toEqual([true, ""]);

    const next = await job("Next", "$ touch next.txt");
    const [lock, before] = [user.write(".git/worktrees/linked/index.lock", ""), user.git("rev-parse", "main")];
    await approve(next);
    await waiting(next, "index.lock");
    expect(user.git("rev-parse", "main")).toBe(before);
    rmSync(lock);
    await landed(next);
    expect([existsSync(join(linked, "next.txt")), user.git("-C", linked, "status", "--short")]).toEqual([true, ""]);
  });

  it("runs no hook or filter that a job wrote", async () => {
    const user = knownUser({ "filter.sh": "cat\n" });
    const ran = join(user.root, "ran");
    user.git("config", "core.hooksPath", ".husky");
    for (const step of ["smudge", "clean"]) user.git("config", `filter.tidy.${step}`, "sh filter.sh");
    user.git("config", "filter.tidy.required", "true");
    const { job, land, read } = await landingTeam(server, user);
    const hooks = ["post-merge", "post-checkout", "post-index-change", "reference-transaction"].map(
      (name) => `.husky/${name}`,
    );
    const script = `printf '#!/bin/sh\\ntouch ${ran}; cat\\n' | tee filter.sh ${hooks.join(" ")}; chmod +x .husky/*`;
    await land(
      await job("Hooks", `$ mkdir .husky; ${script}; echo z > z.txt; echo '*.txt filter=tidy' > .gitattributes`),
    );
    await land(await job("More", "$ echo zz > z.txt"));
    expect([read("z.txt"), existsSync(ran)]).toEqual(["zz\n", false]);
  });
});

describe("with push", () => {
  function withRemote(user) {
    const [remote, colleague] = [join(user.root, "remote.git"), join(user.root, "colleague")];
    user.git("clone", "--bare", ".", remote);
    user.git("remote", "add", "origin", `file://${remote}`);
    user.git("clone", remote, colleague);
    const pushAsColleague = (name) => {
      user.git("-C", colleague, "pull", "--ff-only");
      user.write(join(colleague, name), "theirs\n");
      for (const step of [["add", name], ["commit", "-m", name], ["push"]]) user.git("-C", colleague, ...step);
    };
    return {
      remote,
      pushAsColleague,
      subjects: () => user.git("-C", remote, "log", "--reverse", "--format=%s").split("\n").slice(1),
    };
  }

  it("jobs start from the remote's branch and land on it, and the user's own follows where it can", async () => {
    const user = knownUser();
    const { remote, pushAsColleague, subjects } = withRemote(user);
    const team = await landingTeam(server, user, { ...QUICK, check: "true", land: { push: "origin" } });
    pushAsColleague("early");
    const one = await team.job("One", "$ cp early one");
    pushAsColleague("late");
    await team.land(one);
    expect([subjects(), team.subjects(), team.read("one")]).toEqual([["early", "late", "One"], subjects(), "theirs\n"]);
    expect(team.checked()).toContain(user.git("-C", remote, "rev-parse", "main^{tree}"));

    user.commit({ "private.txt": "" });
    const two = await team.job("Two", "$ touch two");
    user.git("remote", "set-url", "origin", join(user.root, "nowhere"));
    await team.approve(two);
    await team.waiting(two, "could not be fetched from origin");
    user.git("remote", "set-url", "origin", remote);
    expect((await team.landed(two)).landing.detail).toContain("Your own main has not moved");
    expect(subjects()).toEqual(["early", "late", "One", "Two"]);

    chmodSync(user.write(join(remote, "hooks/pre-receive"), "#!/bin/sh\necho main is protected; exit 1"), 0o755);
    const three = await team.job("Three", "$ touch three");
    await team.approve(three);
    await team.until(three, { landing: { state: "failed", detail: expect.stringContaining("main is protected") } });
  });

  it("large files reach the remote and the user's working tree", async () => {
    const user = knownUser();
    user.git("lfs", "install");
    user.commit({ ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n" });
    const { remote } = withRemote(user);
    const team = await landingTeam(server, user, { ...QUICK, check: "grep large data.bin", land: { push: "origin" } });
    await team.land(await team.job("Data", "$ echo large > data.bin"));
    const [, id] = /sha256:(\w+)/.exec(user.git("show", "main:data.bin"));
    expect(existsSync(join(remote, "lfs/objects", id.slice(0, 2), id.slice(2, 4), id))).toBe(true);
    expect(team.read("data.bin")).toBe("large\n");
  });
});

describe("with command", () => {
  it("the user's own version runs in place of a merge, and its output is kept", async () => {
    const script =
      'echo "$CREWFLOOR_JOB_NUMBER|$CREWFLOOR_JOB_TITLE|$CREWFLOOR_BRANCH|$CREWFLOOR_COMMIT|$PWD"; test ! -e refuse\n';
    const user = knownUser({ "open-pr": script });
    const team = await landingTeam(server, user, { ...QUICK, land: { command: "sh open-pr" } });
    const job = await team.job("Fix $(it)", "$ echo 'echo the job ran' > open-pr");
    const { branch, commit } = job.changes;
    user.git("switch", "--detach", commit);
    user.write("refuse", "");
    await team.approve(job);
    await team.waiting(job, "has an agent's work checked out");
    user.git("switch", "main");
    await team.until(job, { landing: { state: "failed", detail: expect.stringContaining("exited with code 1") } });
    rmSync(join(user.project, "refuse"));
    expect((await team.land(job)).landing.detail).toBe(`1|Fix $(it)|${branch}|${commit}|${user.project}`);
    expect(team.subjects()).toEqual([]);
  });

  it("one that was interrupted has failed, and does not run again by itself", async () => {
    const nap = uniqueSleep();
    const team = await landingTeam(server, knownUser(), {
      ...QUICK,
      // With a check, a job reaches review only once the runner has read it, and so can land with the runner stopped.
      check: "true",
      land: { command: `echo ran >> runs; ${nap.command}` },
    });
    const [stopped, killed] = [await team.job("Stopped", "$ touch a"), await team.job("Killed", "$ touch b")];
    await team.approve(stopped);
    await eventually(() => expect(nap.count()).toBe(1));
    await team.stop();

    await team.approve(killed);
    const run = await team.lead.startRun("api", { kind: "landing" });
    await team.lead.reportLanding(run.id, { job_ids: [killed.id], outcome: "moving" });
    await team.lead.endRun(run.id);
    await team.restart();
    const failed = { state: "failed", detail: expect.stringContaining("was interrupted") };
    for (const job of [stopped, killed]) await team.until(job, { landing: failed });
    expect([team.read("runs"), nap.count()]).toEqual(["ran\n", 0]);
  });
});
