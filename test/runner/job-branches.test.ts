import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { jobAgent, keptRefs, paths, teamOn, userWith } from "./jobs";
import { knownUser, landingTeam, QUICK } from "./landings";
import { eventually } from "./scratch";

const server = useTestServer();

const WAIT = "touch .git/waiting; until [ -e .git/go ]; do sleep 0.05; done; rm .git/waiting .git/go";

function waiting(directory) {
  const release = () => writeFileSync(join(directory, ".git/go"), "");
  return eventually(() => expect(existsSync(join(directory, ".git/waiting"))).toBe(true)).then(() => release);
}

describe("a job", () => {
  it("has a branch of its own, from the base as it is then, and finds its work when it is sent back", async () => {
    const user = userWith({ "old.txt": "a\nb\nc\n" });
    const first = user.git("rev-parse", "HEAD");
    user.git("branch", "crewfloor/job-2-로그인-고치기");
    const { job, sendBack, lead, restart } = await teamOn(server, user);

    const edits = "echo two >> app.txt; git mv old.txt new.txt; printf '\\0' > logo.bin";
    const one = await job("Add a line!", `$ ${edits}; mkdir node_modules; echo warm > node_modules/cache`);
    const second = user.commit({ "later.txt": "later\n" });
    user.git("switch", one.changes.branch);
    const two = await job("로그인 고치기", "$ touch two.txt; cat app.txt later.txt node_modules/cache");
    user.git("switch", "main");

    expect(one.changes).toMatchObject({
      branch: "crewfloor/job-1-add-a-line",
      commit: user.git("rev-parse", "crewfloor/job-1-add-a-line"),
      base_commit: first,
      files: [
        { path: "app.txt", status: "modified", additions: 1, deletions: 0 },
        { path: "logo.bin", status: "added", additions: null, deletions: null },
        { path: "new.txt", old_path: "old.txt", status: "renamed", additions: 0, deletions: 0 },
      ],
    });
    expect(two.changes).toMatchObject({ branch: "crewfloor/job-2-로그인-고치기-2", base_commit: second });
    expect([two.result, paths(two)]).toEqual(["one\nlater\nwarm", ["two.txt"]]);

    await lead.updateJob(one.id, { title: "Another title", branch_name: "main" });
    await restart();
    const again = await sendBack(
      one,
      "$ git merge --quiet --no-edit main; git diff --quiet main origin/base; ls *.txt",
    );
    expect(again.result).toBe("app.txt\nlater.txt\nnew.txt");
    expect(again.changes).toMatchObject({ branch: one.changes.branch, base_commit: second, files: one.changes.files });
    expect(user.git("rev-parse", "main")).toBe(second);
  });

  it("reports its whole patch, however long, and none once it has undone everything", async () => {
    const { job, sendBack, lead } = await teamOn(server, userWith(), QUICK);
    const big = await job("Big", "$ seq 100000 > numbers.txt");
    expect(big.changes.diff).toContain("[Cut here");
    expect(await (await lead.getJobDiff(big.id)).text()).toMatch(/\+99999\n\+100000\n$/);
    expect((await sendBack(big, "$ rm numbers.txt")).changes).toBeNull();
  });

  it("keeps its half-done work to itself when it is cancelled", async () => {
    const { user, give, job, lead, work } = await teamOn(server, userWith(), QUICK);
    const rewrite = await give("Rewrite", `$ echo broken > app.txt; touch half.txt; ${WAIT}`);
    await waiting(work("api"));
    await lead.updateJob(rewrite.id, { status: "cancelled" });

    const typo = await job("Typo", "$ touch typo.txt; cat app.txt");

    expect([typo.result, paths(typo)]).toEqual(["one", ["typo.txt"]]);
    expect(user.git("show", "crewfloor/job-1-rewrite:app.txt")).toBe("broken");
    expect(user.git("log", "-1", "--format=%s", "crewfloor/job-1-rewrite")).toBe("Unfinished: Rewrite");
  });

  it("is found by a new owner, with what the last one wrote up to the moment that it was taken away", async () => {
    const other = { name: "web", repo: ".", primary: jobAgent("next"), ...QUICK };
    const { give, reviewed, lead, work } = await teamOn(server, userWith(), QUICK, [other]);
    const given = await give("Pass on", `$ if [ -e begun.txt ]; then echo found; else touch begun.txt; ${WAIT}; fi`);
    await waiting(work("api"));
    await lead.updateJob(given.id, { agent_id: "next" });

    const done = await reviewed(given);

    expect([done.result, paths(done)]).toEqual(["found", ["begun.txt"]]);
    expect((await lead.listJobAttempts(given.id)).data.map(paths)).toEqual([["begun.txt"], ["begun.txt"]]);
  });

  it("takes up the user's commits on its branch, and has a diff of its own after the base is rewritten", async () => {
    const user = userWith();
    user.commit({ "draft.txt": "draft" });
    const { job, sendBack } = await teamOn(server, user, QUICK);
    const first = await job("Edit", "$ echo two >> app.txt");
    user.git("reset", "--hard", "HEAD~");
    user.git("switch", first.changes.branch);
    user.write("review.txt", "mine");
    user.git("add", "review.txt");
    user.git("commit", "--amend", "--no-edit");
    user.git("switch", "main");

    const again = await sendBack(first, "$ cat review.txt; touch more.txt");

    expect([again.result, paths(again)]).toEqual(["mine", ["app.txt", "more.txt", "review.txt"]]);
    expect(user.git("for-each-ref", "--contains", first.changes.commit)).toContain("refs/crewfloor/kept/");
  });
});

describe("a job's delegates", () => {
  it("work on its branch in directories of their own, and a conflicting one's work gets its own branch", async () => {
    const others = [{ name: "web", repo: ".", primary: jobAgent("web") }];
    const { user, job } = await teamOn(server, userWith(), { sub_agents: [jobAgent("sub")] }, others);
    const ask = (handle, command) => `@${handle} Please:\\n$ ${command}\\n\\n`;
    const edit = (handle) => ask(handle, `cat plan.txt; ls node_modules || true; sleep 3; echo ${handle} > app.txt`);
    const start = "echo plan > plan.txt; mkdir node_modules; touch node_modules/own";

    const done = await job("Share", `$ ${start}; printf '${edit("sub")}${edit("web")}'\nthen$ cat app.txt`);

    const { branch } = done.changes;
    const joined = user.git("show", `${branch}:app.txt`);
    const apart = joined === "sub" ? "web" : "sub";
    expect(done.result.match(/^plan$/gm)).toHaveLength(2);
    expect(done.result).not.toMatch(/^own$/m);
    expect(done.result).toContain(`It is on the branch ${branch}.by-${apart}.`);
    expect(done.result.split("\n").at(-1)).toBe(joined);
    expect(user.git("show", `${branch}.by-${apart}:app.txt`)).toBe(apart);
    expect(paths(done)).toEqual(["app.txt", "plan.txt"]);
  });

  it("are merged when they touch different files, and land in all their names. The owner's notes wait for its answer", async () => {
    const sub_agents = [jobAgent("a"), jobAgent("b"), jobAgent("adviser")];
    const { user, job, lead, land } = await landingTeam(server, knownUser(), { sub_agents, ...QUICK });
    const asks = ["a", "b"].map((name) => `@${name} Please:\\n$ sleep 1; touch ${name}.txt\\n\\n`).join("");

    const done = await job("Share", `$ echo x > app.txt; git stash --quiet; printf '${asks}@adviser Any advice?'`);

    expect(paths(done)).toEqual(["a.txt", "b.txt"]);
    expect(done.result).toContain("left in a stash");
    const { data } = await lead.listMessages();
    expect(data.filter(({ content }) => content.includes("left in a stash"))).toHaveLength(1);

    await land(done);
    const agents = user.git("log", "-1", "--format=%(trailers:key=Crewfloor-Agent,valueonly)");
    expect(agents.split("\n").sort()).toEqual(["a", "b", "dev"]);
  });
});

describe("no commit is lost", () => {
  it("when the agent reads another branch, starts over, resets, or replaces its .git", async () => {
    const { user, job, sendBack } = await teamOn(server, userWith(), QUICK);
    const other = await job("Other", "$ touch other.txt");
    const own = await job("Own", "$ touch own.txt");
    const theirs = `origin/${other.changes.branch}`;

    const read = await sendBack(own, `$ git checkout --quiet --detach ${theirs}; touch test.log`);
    expect(read.changes.commit).toBe(own.changes.commit);
    expect(user.git("ls-tree", "--name-only", keptRefs(read.result)[0])).toContain("test.log");
    expect((await sendBack(own, `$ git reset --quiet --hard ${theirs}`)).changes.commit).toBe(own.changes.commit);

    const over = await sendBack(
      own,
      "$ git checkout -qb second origin/base; touch new.txt; git add .; git commit -qm New",
    );
    expect(paths(over)).toEqual(["new.txt"]);
    expect(user.git("rev-parse", keptRefs(over.result)[0])).toBe(own.changes.commit);

    const anew = await sendBack(own, "$ rm -rf .git; git init -q; touch last.txt; git add .; git commit -qm First");
    expect(paths(anew)).toEqual(["last.txt", "new.txt"]);
    expect(paths(await sendBack(own, "$ rm -rf .git; touch end.txt"))).toEqual(["end.txt", "last.txt", "new.txt"]);
  });

  it("that was left on a side branch, a detached HEAD, a stash or a worktree, and no other job can reach it", async () => {
    const { user, job } = await teamOn(server, userWith(), QUICK);
    const commit = (name) => `touch ${name}; git add ${name}; git commit -qm ${name}; git checkout -q -`;
    const script = [
      `git checkout -qb feature/x; ${commit("side")}`,
      `git checkout -q --detach; ${commit("detached")}`,
      "touch stashed; git add stashed; git stash -q",
      "git worktree add -q --detach tree; touch tree/linked own.txt",
    ];

    const done = await job("Scatter", `$ ${script.join("; ")}`);

    expect(paths(done)).toEqual(["own.txt"]);
    const added = keptRefs(done.result).map((ref) => user.git("diff", "--name-only", "main", ref));
    expect(added.sort()).toEqual(["detached", "linked", "side", "stashed"]);
    const next = await job("Next", "$ git stash list; git branch --format='%(refname:short)'; ls");
    expect(next.result).toBe("crewfloor/job-2-next\nmain\napp.txt");
  });

  it("when git was killed with a lock held, was told to overlook a file, or a file is written between turns", async () => {
    const { user, job, sendBack, work } = await teamOn(server, userWith({ "b.txt": "b\n" }), QUICK);
    const hide = "git update-index --assume-unchanged app.txt; git update-index --skip-worktree b.txt";
    const locks = "touch .git/index.lock .git/HEAD.lock";
    const first = await job("Edit", `$ ${hide}; echo two | tee -a app.txt b.txt; ${locks}`);
    expect(paths(first)).toEqual(["app.txt", "b.txt"]);

    writeFileSync(join(work("api"), "late.txt"), "late");
    expect(paths(await job("Next", "$ touch next.txt"))).toEqual(["next.txt"]);
    expect(user.git("show", `${keptRefs((await sendBack(first, "$ true")).result)[0]}:late.txt`)).toBe("late");
  });

  it("when git refuses what the agent made: its directory is moved away whole, and the next job starts afresh", async () => {
    const { job, log } = await teamOn(server, userWith(), QUICK);
    const forge =
      'printf "tree %s\\nparent %s\\nauthor x\\ncommitter x\\n\\nx\\n" $(git write-tree) $(git rev-parse HEAD)';
    const bad = await job(
      "Bad",
      `$ echo kept > file; git reset -q $(${forge} | git hash-object -t commit -w --literally --stdin)`,
    );
    expect(bad.result).toContain("The work could not be committed");

    expect(paths(await job("Next", "$ touch next.txt"))).toEqual(["next.txt"]);
    const [, moved] = /was moved to (\S+)\. /.exec(log.join("\n"));
    expect(readFileSync(join(moved, "file"), "utf8")).toBe("kept\n");
  });
});

describe("what cannot be brought back rightly", () => {
  it("is put to the agent, and named in the answer for as long as it is not mended: a conflict", async () => {
    const { user, job, sendBack } = await teamOn(server, userWith(), QUICK);
    const first = await job("Edit", "$ echo ours > app.txt");
    const base = user.commit({ "app.txt": "theirs\n" });

    const left = await sendBack(first, "$ git merge origin/base > /dev/null || echo Merged.");
    expect(left.result).toBe('Merged.\n\n[This is not finished: there are conflict markers in "app.txt".]');

    const told = `echo "$PROMPT" | grep -o 'conflict markers in "app.txt"' | tail -1`;
    const mended = await sendBack(first, `$ echo Done.\nmend$ echo both > app.txt; ${told}`);
    expect(mended.result).toBe('conflict markers in "app.txt"');
    expect(mended.changes).toMatchObject({ base_commit: base, diff: expect.stringContaining("-theirs\n+both") });
  });

  it("a rebase that was left half-way, and a conflict that has no markers", async () => {
    const { user, job, sendBack } = await teamOn(server, userWith(), QUICK);
    const first = await job("Edit", "$ echo ours > app.txt");
    user.git("rm", "app.txt");
    user.git("commit", "--message", "Remove it");

    const rebased = await sendBack(first, "$ git rebase origin/base > /dev/null || true");
    expect(rebased.result).toContain("a rebase was left under way");
    expect(rebased.changes.commit).toBe(first.changes.commit);
    const merged = await sendBack(first, "$ git merge origin/base > /dev/null || true");
    expect(merged.result).toContain('a conflict in "app.txt" was not resolved');
  });

  it("a nested repository, whose files come back either way", async () => {
    const { job } = await teamOn(server, userWith(), QUICK);
    const scaffold = "git init -q web; cd web; touch index.js; git add .; git commit -qm First; cd ..";

    const mended = await job("Mend", `$ ${scaffold}\nmend$ rm -rf web/.git; echo Mended.`);
    const left = await job(
      "Leave",
      `$ ${scaffold}; git add web; git commit -qm Web; git init -q web/empty; touch web/empty/a`,
    );

    expect([mended.result, paths(mended)]).toEqual(["Mended.", ["web/index.js"]]);
    expect(paths(left)).toEqual(["web/empty/a", "web/index.js"]);
    expect(left.result).toContain('"web" was a nested git repository');
  });
});

describe("the sandbox's own branch", () => {
  const files = ({ context }) => paths(context ?? {});

  it("starts again from the base once the user has squashed it or deleted it, even during a turn", async () => {
    const { user, send, response, work } = await teamOn(server, userWith(), QUICK);
    const ask = async (command) => response(await send("dev", `$ ${command}`));
    const squash = () => {
      user.git("merge", "--squash", "crewfloor/api");
      user.git("commit", "--message", "Squashed");
    };
    const first = await ask("echo two >> app.txt");
    squash();
    user.commit({ "app.txt": "changed since\n" });
    const second = await ask("cat app.txt; touch second.txt");
    expect([second.content, files(second)]).toEqual(["changed since", ["second.txt"]]);
    expect(user.git("for-each-ref", "--contains", first.context.changes.commit)).not.toBe("");

    user.git("branch", "--delete", "--force", "crewfloor/api");
    expect(files(await ask("touch third.txt"))).toEqual(["third.txt"]);

    const fourth = ask(`touch fourth.txt; ${WAIT}`);
    const release = await waiting(work("api"));
    squash();
    release();
    expect(files(await fourth)).toEqual(["fourth.txt"]);
  });

  it("loses the work of a request that is cancelled, during its turn or between two", async () => {
    const { user, send, response, lead, work, office, log } = await teamOn(server, userWith(), QUICK);
    await office.agent("silent");
    const ask = async (command) => response(await send("dev", `$ ${command}`));
    const delegating = await send("dev", "$ touch between.txt; echo @silent Take your time.");
    await ask("touch kept.txt");
    const running = await send("dev", `$ touch during.txt; ${WAIT}`);
    await waiting(work("api"));
    await lead.cancelMessage(delegating.id);
    await lead.cancelMessage(running.id);

    expect(files(await ask("touch last.txt"))).toEqual(["kept.txt", "last.txt"]);
    const kept = keptRefs(log.join("\n")).map((ref) => user.git("show", "--name-only", "--format=", ref));
    expect(kept).toEqual(["during.txt", "between.txt"]);
  });
});
