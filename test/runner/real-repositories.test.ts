import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { HIDDEN_SECRET } from "@/lib/contract";
import { useTestServer } from "@/test/harness";
import { keptRefs, paths, teamOn, userWith } from "./jobs";
import { QUICK } from "./landings";
import { scratchUser } from "./scratch";

const server = useTestServer();

/** A user whose project is a clone of `upstream`'s. */
function cloneOf(upstream, ...flags) {
  upstream.git("config", "uploadpack.allowFilter", "true");
  const user = scratchUser();
  user.git("clone", "--quiet", ...flags, `file://${upstream.project}`, ".");
  return user;
}

describe("the user's git settings", () => {
  it("are followed where they are about the repository, and ignored where they are about the machine", async () => {
    const user = userWith({ "app.txt": "one\ntwo\nthree\n", "legacy.bat": "old\r\n" });
    user.commit({ ".gitattributes": "*.bat text\n" });
    user.git("tag", "--annotate", "--message", "Release", "v1.2.0");
    user.write(".git/info/exclude", ".env");
    user.write(join(user.home, ".config/git/ignore"), "vendor/\n");
    const hook = user.write(join(user.home, "hooks/reference-transaction"), "#!/bin/sh\nexit 1\n");
    chmodSync(hook, 0o755);
    const settings = `
      [core]\nautocrlf = true\nsafecrlf = true\nhooksPath = ~/hooks\nfsmonitor = /no/such/program
      [commit]\ngpgSign = true\n[gpg]\nprogram = false\n[user]\nuseConfigOnly = true
      [protocol "file"]\nallow = never\n[transfer]\nhideRefs = refs\n[safe]\nbareRepository = explicit
      [diff]\nnoprefix = true\nexternal = false\n[color]\nui = always\n[status]\nshowUntrackedFiles = no
      [clone]\ndefaultRemoteName = upstream\n[url "https://example.invalid/"]\ninsteadOf = /`;
    user.write(join(user.home, ".gitconfig"), settings);
    const setup = "echo KEY=1 > .env; mkdir -p vendor; touch vendor/lib made.log; echo setup >> .gitignore";
    const { job } = await teamOn(server, user, { setup });

    const done = await job(
      "Edit",
      "$ sed -i s/two/2/ app.txt; touch legacy.bat; git describe; grep -c $(printf '\\r') app.txt",
    );

    expect([done.result, paths(done)]).toEqual(["v1.2.0\n3", ["app.txt"]]);
    expect(done.changes.diff).toContain("--- a/app.txt\n+++ b/app.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n");
  });

  it("take effect at the next turn, and a filter that did not run is named", async () => {
    const user = userWith({ ".gitattributes": "*.key filter=crypt\n" });
    user.git("config", "filter.crypt.clean", "rev");
    const { job, log } = await teamOn(server, user, QUICK);
    user.git("config", "core.autocrlf", "true");

    const done = await job("Add", "$ echo plain > new.key; grep -c $(printf '\\r') app.txt");

    expect(done.result).toBe('1\n\n[Your git filter did not run on "new.key". Check that before you push.]');
    expect(log.join("\n")).toContain('The git filter "crypt" does not run in a sandbox');
  });
});

describe("copy and setup", () => {
  it("put a file in the working directory that no commit and no report ever holds", async () => {
    const user = userWith();
    const [key, token] = ["Zq81mmVw0pLk33xYtt7Z", "a-token-in-a-json-file"];
    user.write(".env", `export API_KEY="${key}" # ours\n`);
    user.write("local/settings.json", JSON.stringify({ a_name_of_some_length: token }));
    const { job, lead } = await teamOn(server, user, { copy: ["./.env", "local/"] });

    const script = "cat .env local/*; git add --force .; git commit -qm All; cp .env leak.txt";
    const done = await job("Leak", `$ ${script}`);

    expect(done.result).toContain(
      `export API_KEY="${HIDDEN_SECRET}" # ours\n{"a_name_of_some_length":"${HIDDEN_SECRET}"}`,
    );
    expect(user.git("log", "--all", "--format=%h", "--", ".env", "local")).toBe("");
    expect(paths(done)).toEqual(["leak.txt"]);
    expect(await (await lead.getJobDiff(done.id)).text()).toContain(`+export API_KEY="${HIDDEN_SECRET}"`);
  });

  it("leave a folder's tracked files to git, though the job's commit lacks them", async () => {
    const user = userWith({ "config/old.json": "old" });
    const { job, sendBack } = await teamOn(server, user, { copy: ["config"], ...QUICK });
    const first = await job("Remove", "$ rm config/old.json");
    user.commit({ "config/new.json": "new" });
    user.write("config/local.json", "local");

    const again = await sendBack(first, "$ ls config; git merge -q --no-edit origin/base");

    expect([again.result, paths(again)]).toEqual(["local.json", ["config/old.json"]]);
  });

  it.each([
    [["missing"], "must exist"],
    [["app.txt"], "is tracked by git"],
    [["../outside"], "must be a file or folder inside the repository"],
  ])("refuse %j", async (copy, complaint) => {
    await expect(teamOn(server, userWith(), { copy })).rejects.toThrow(complaint);
  });

  it("runs setup again when a lockfile differs, and tells the agent if its own lockfile breaks that", async () => {
    const user = userWith({ "package-lock.json": "1" });
    const setup = "mkdir -p node_modules; grep -v broken package-lock.json >> node_modules/runs";
    const { job, sendBack } = await teamOn(server, user, { setup, ...QUICK });
    const runs = "$ cat node_modules/runs | xargs";

    const first = await job("Ignore nothing", `${runs}; rm .gitignore; echo broken > package-lock.json`);
    expect([first.result, paths(first)]).toEqual(["1", [".gitignore", "package-lock.json"]]);
    expect((await sendBack(first, '$ echo "$PROMPT" | grep -c "setup failed her[e]"')).result).toBe("1");
    user.commit({ "package-lock.json": "2" });
    expect((await job("Second", runs)).result).toBe("1 2");
    expect((await job("Third", runs)).result).toBe("1 2");
  });
});

describe("a repository", () => {
  it("with a submodule has its files, follows the base's, and says where changes inside it went", async () => {
    const library = userWith({ "lib.txt": "first\n" });
    const user = userWith();
    user.git("-c", "protocol.file.allow=always", "submodule", "add", library.project, "lib");
    user.git("commit", "--message", "Add the library");
    const { job, sendBack, lead } = await teamOn(server, user);

    const edit = await job(
      "Edit",
      "$ cat lib/lib.txt; touch own.txt; cd lib; echo edit > lib.txt; git commit -qam Edit",
    );
    expect(edit.result).toContain('first\n\n[The changes inside the submodule "lib" are not on the branch.');
    expect(paths(edit)).toEqual(["own.txt"]);
    await expect
      .poll(async () => (await lead.getJob(edit.id)).needs_person)
      .toEqual([{ reason: "left_out", paths: ["lib"] }]);
    expect(user.git("-C", "lib", "show", `${keptRefs(edit.result)[0]}:lib.txt`)).toBe("edit");

    const moved = library.commit({ "lib.txt": "second\n" });
    user.git("-C", "lib", "-c", "protocol.file.allow=always", "pull", "--quiet");
    user.git("commit", "--all", "--message", "Update the library");
    const merged = await sendBack(edit, "$ git merge --quiet --no-edit origin/base; cat lib/lib.txt");
    expect([merged.result, paths(merged)]).toEqual(["first", ["own.txt"]]);
    expect(user.git("rev-parse", `${merged.changes.branch}:lib`)).toBe(moved);
    expect((await job("Read", "$ cat lib/lib.txt; git submodule status")).result).toContain(`second\n ${moved} lib`);
  });

  it("that uses LFS has its large files, gets new ones back, and is refused if they are not downloaded", async () => {
    const user = userWith();
    user.git("lfs", "install");
    user.commit({ ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n", "old.bin": "old contents" });
    const { job, stop } = await teamOn(server, user);

    const done = await job("Add", "$ cat old.bin; printf 'new contents' > new.bin");

    expect([done.result, paths(done)]).toEqual(["old contents", ["new.bin"]]);
    expect(user.git("show", `${done.changes.branch}:new.bin`)).toContain("oid sha256:");
    user.git("merge", done.changes.branch);
    expect(readFileSync(join(user.project, "new.bin"), "utf8")).toBe("new contents");

    await stop();
    for (const path of [join(user.project, ".git/lfs"), join(user.dataDir, "teams")]) rmSync(path, { recursive: true });
    await expect(teamOn(server, user)).rejects.toThrow(/2 LFS files have not been downloaded.*git lfs fetch/);
  });

  it.each([
    ["--filter=blob:none", "3"],
    ["--filter=tree:0", "3"],
    ["--depth=1", "2"],
  ])("that was cloned with %s works, with a base that is not checked out", async (flag, commits) => {
    const upstream = userWith();
    upstream.commit({ "app.txt": "two\n" });
    const user = cloneOf(upstream, flag);
    upstream.commit({ "src/deep/new.txt": "new\n" });
    user.git("fetch", "--quiet");
    const { job } = await teamOn(server, user, { base: "origin/main", ...QUICK });

    const done = await job("Edit", "$ cat src/deep/new.txt; git rev-list --count main; echo three >> app.txt");

    expect([done.result, paths(done)]).toEqual([`new\n${commits}`, ["app.txt"]]);
    expect(user.git("show", `${done.changes.branch}:app.txt`)).toBe("two\nthree");
    user.git("fsck", "--connectivity-only");
  });

  it("that uses SHA-256 and is reached through a linked worktree works", async () => {
    const user = scratchUser();
    user.git("init", "--quiet", "--initial-branch=main", "--object-format=sha256");
    user.commit({ "app.txt": "one\n" });
    user.git("worktree", "add", "--quiet", "../linked tree", "-b", "topic/x");
    const { job } = await teamOn(server, user, { repo: "../linked tree", ...QUICK });

    const done = await job("Edit", "$ git diff --quiet topic/x; echo two >> app.txt");

    expect(user.git("show", `${done.changes.branch}:app.txt`)).toBe("one\ntwo");
  });
});
