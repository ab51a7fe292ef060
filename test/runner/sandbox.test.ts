import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { loadTeam } from "@/lib/runner/load-team";
import { checkSandbox } from "@/lib/runner/sandbox/check-sandbox";
import { launch, launchAhead } from "@/lib/runner/sandbox/launch";
import { ProcessTree } from "@/lib/runner/sandbox/process-tree";
import { runToEnd } from "@/lib/runner/sandbox/run-to-end";
import { SpareProxies } from "@/lib/runner/sandbox/spare-proxies";
import { findProgram } from "../../scripts/find-program.mjs";
import { bench, listener, shellAgent } from "./bench";
import { eventually, scratchUser, uniqueSleep } from "./scratch";

const READABLE = 'for file; do if cat "$file" >/dev/null 2>&1; then echo "$file"; fi; done';
const WRITE_ALL = 'for file; do echo changed > "$file"; done 2>/dev/null';

async function twoSandboxes(first, env = {}) {
  const user = scratchUser(env);
  const agents = await bench(user, [
    { name: "one", primary: shellAgent("ann"), sub_agents: [shellAgent("sub")], ...first },
    { name: "two", primary: shellAgent("bob") },
  ]);
  const files = {
    ownWork: join(agents.ann.work, "file"),
    ownHome: join(agents.ann.home, "file"),
    othersWork: join(agents.bob.work, "file"),
    othersHome: join(agents.bob.home, "file"),
    subAgentsHome: join(agents.sub.home, "file"),
    adminToken: join(user.dataDir, "admin.token"),
    othersToken: join(user.dataDir, "runner", "id-bob", "token.json"),
    usersHome: join(user.home, "notes.txt"),
    usersProject: join(user.project, "app.js"),
    elsewhere: join(user.root, "elsewhere.txt"),
  };
  for (const file of Object.values(files)) user.write(file, "original");
  const names = (keep) => Object.keys(files).filter((name) => keep(files[name]));
  return {
    ...agents,
    user,
    async readable() {
      const { stdout } = await agents.ann.sh(READABLE, ...Object.values(files));
      return names((file) => stdout.split("\n").includes(file));
    },
    async writable() {
      await agents.ann.sh(WRITE_ALL, ...Object.values(files));
      return names((file) => readFileSync(file, "utf8") !== "original");
    },
  };
}

describe("files", () => {
  it("a strict sandbox reads and writes its own work and home, and nothing else of the user's", async () => {
    const { readable, writable } = await twoSandboxes({});
    expect(await readable()).toEqual(["ownWork", "ownHome"]);
    expect(await writable()).toEqual(["ownWork", "ownHome"]);
  });

  it("a moderate sandbox also reads the work of others, but not their homes or tokens", async () => {
    const { readable, writable } = await twoSandboxes({ isolation: "moderate" });
    expect(await readable()).toEqual(["ownWork", "ownHome", "othersWork"]);
    expect(await writable()).toEqual(["ownWork", "ownHome"]);
  });

  it("a permissive one has no walls, and the user's own home", async () => {
    const { readable, ann, user } = await twoSandboxes({ isolation: "permissive" });
    expect(await readable()).toHaveLength(10);
    expect((await ann.sh("printenv HOME")).stdout.trim()).toBe(user.home);
  });

  it("read and write open the paths that they name", async () => {
    const { readable, writable } = await twoSandboxes({ read: ["~/notes.txt"], write: ["."] });
    expect(await readable()).toEqual(["ownWork", "ownHome", "usersHome", "usersProject"]);
    expect(await writable()).toEqual(["ownWork", "ownHome", "usersProject"]);
  });

  it("a path stays writable inside one that is only readable", async () => {
    const { readable, writable } = await twoSandboxes({ read: ["~"], write: ["."] });
    expect(await readable()).toEqual(["ownWork", "ownHome", "usersHome", "usersProject"]);
    expect(await writable()).toEqual(["ownWork", "ownHome", "usersProject"]);
  });

  it("the data directory stays hidden when the whole home is opened", async () => {
    const { readable, writable } = await twoSandboxes({ write: ["~"] });
    expect(await readable()).toEqual(["ownWork", "ownHome", "usersHome", "usersProject"]);
    expect(await writable()).toEqual(["ownWork", "ownHome", "usersHome", "usersProject"]);
  });

  it("work in place cannot change the team file or the user's git hooks", async () => {
    const user = scratchUser();
    user.commit({ "app.js": "original" });
    const hook = user.write(".git/hooks/pre-commit", "original");
    const { ann } = await bench(user, [{ name: "one", workdir: ".", primary: shellAgent("ann") }]);
    await ann.sh(WRITE_ALL, "app.js", "crewfloor.yaml", hook, ".git/config");
    const changed = (file) => readFileSync(join(user.project, file), "utf8") === "changed\n";
    expect(["app.js", "crewfloor.yaml", ".git/hooks/pre-commit", ".git/config"].filter(changed)).toEqual(["app.js"]);
    expect(user.git("status", "--short")).toBe("M app.js\n?? crewfloor.yaml");
  });

  const PLANT = 'for file; do mkdir -p "$(dirname "$file")"; echo planted > "$file" && echo "$file"; done 2>/dev/null';
  const inPlace = (user) => bench(user, [{ name: "one", workdir: ".", primary: shellAgent("ann") }]);

  it("work in place cannot create what the user's tools would run, and leaves git nothing to show", async () => {
    const user = scratchUser();
    user.commit({ "app.js": "original" });
    const { ann } = await inPlace(user);
    const files = [".vscode/tasks.json", ".claude/settings.json", ".codex/config.toml", ".mcp.json", "new.js"];
    files.push(".opencode/plugin/x.js");
    const moveAside = "rmdir .mcp.json .claude; mv .vscode gone; mv .git gone;";
    expect((await ann.sh(`${moveAside} ${PLANT}`, ...files, ".git/hooks/pre-push")).stdout).toBe("new.js\n");
    expect(user.git("status", "--short")).toBe("?? crewfloor.yaml\n?? new.js");
  });

  it("work in place cannot write the settings of a user who has opencode, which still finds files there", async () => {
    const user = scratchUser();
    user.program("opencode", "");
    const { ann } = await inPlace(user);
    const script = `rm opencode.json; ${PLANT}; cat opencode.json opencode.jsonc && echo read`;
    expect((await ann.sh(script, "opencode.json", "opencode.jsonc", "new.js")).stdout).toBe("new.js\nread\n");
  });

  it("work in place cannot make a repository there, nor point a linked working tree at another", async () => {
    const [bare, linked] = [scratchUser(), scratchUser()];
    linked.write(".git", "gitdir: /somewhere/else");
    for (const user of [bare, linked]) {
      const { ann } = await inPlace(user);
      for (const _launch of [1, 2]) {
        expect((await ann.sh(`rm -r .git; ${PLANT}`, ".git", ".git/config", "new.js")).stdout).toBe("new.js\n");
      }
    }
  });

  it("work in place is refused where a protected name is a link, which could be replaced", async () => {
    const user = scratchUser();
    user.write("shared/settings.json", "original");
    symlinkSync("shared", join(user.project, ".claude"));
    const file = user.writeTeam({ sandboxes: [{ name: "one", workdir: ".", primary: shellAgent("ann") }] });
    await expect(loadTeam({ file, dataDir: user.dataDir, env: user.env })).rejects.toThrow("holds the link .claude");
  });

  it.each([
    [{ read: ["shared/docs"] }, true],
    [{ read: ["shared/not/yet"] }, true],
    [{ write: ["shared/docs"] }, true],
    [{ workdir: "shared/docs" }, true],
    [{ read: ["link/docs"] }, true],
    [{ read: ["shared/out/notes"] }, true],
    [{ read: ["shared", "link", "."] }, false],
    [{ workdir: "shared", write: ["shared/docs"] }, false],
  ])("%j, where another sandbox writes shared/, is refused: %s", async (paths, refused) => {
    const user = scratchUser();
    mkdirSync(join(user.project, "shared/docs"), { recursive: true });
    symlinkSync("shared", join(user.project, "link"));
    symlinkSync("..", join(user.project, "shared/out"));
    const file = user.writeTeam({
      sandboxes: [
        { name: "one", primary: shellAgent("ann"), ...paths },
        { name: "two", primary: shellAgent("bob"), write: ["shared"] },
      ],
    });
    const outcome = await loadTeam({ file, dataDir: user.dataDir, env: user.env }).catch((error) => error.message);
    expect(outcome).toEqual(refused ? expect.stringContaining("could swap it for a link") : expect.any(Object));
  });

  it.runIf(process.getuid() === 0)("a root runner's sandbox gets no more of /etc than any user does", async () => {
    const { ann } = await twoSandboxes({});
    const closed = "find /etc -type f -size +0 ! -perm -004 -readable";
    expect((await ann.sh(`${closed}; ls /etc/passwd`)).stdout).toBe("/etc/passwd\n");
  });

  it("works in a directory whose name a shell or a pattern would misread", async () => {
    const user = scratchUser();
    const file = user.write("it's [a] $dir/한글.txt", "found");
    const { ann } = await bench(user, [{ name: "one", workdir: "it's [a] $dir", primary: shellAgent("ann") }]);
    await ann.sh("echo again >> 한글.txt");
    expect(readFileSync(file, "utf8")).toBe("foundagain\n");
  });
});

describe("network", () => {
  it("reaches the office and the listed hosts, and no other server, directly or through the proxy", async () => {
    const [listed, unlisted] = [await listener(), await listener()];
    const { ann, serverUrl } = await twoSandboxes({ network: [listed.host] });
    const script =
      'for url; do curl -sf "$url" || printf no; printf " "; curl -sf --noproxy "" "$url" || printf no; echo; done';
    const { stdout } = await ann.sh(script, serverUrl, listed.url, unlisted.url);
    expect(stdout).toBe("office office\nreached reached\nno no\n");
    expect(unlisted.visits).toEqual([]);
  });

  it("opens no Unix socket, even in its own directory", async () => {
    const { ann } = await twoSandboxes({});
    const { code, description } = await ann.sh("socat -u UNIX-LISTEN:own.sock,accept-timeout=1 -");
    expect([code, description]).toEqual([1, expect.stringContaining("Operation not permitted")]);
  });
});

describe("processes and environment", () => {
  it("passes in only the variables that are listed", async () => {
    const secrets = {
      LISTED: "it's $here",
      UNLISTED: "secret-1",
      CREWFLOOR_ADMIN_TOKEN: "secret-2",
      OPENAI_API_KEY: "secret-3",
    };
    const { ann } = await twoSandboxes({ env: ["LISTED", "GIVEN=a=b"] }, secrets);
    const { stdout } = await ann.sh("env");
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(["LISTED=it's $here", "GIVEN=a=b"]));
    expect(stdout).not.toContain("secret-");
  });

  it("shows no process from outside", async () => {
    const { ann, bob } = await twoSandboxes({});
    const nap = uniqueSleep();
    const neighbour = await launch(bob.place, ["sleep", nap.seconds]);
    await eventually(() => expect(nap.count()).toBe(1));
    const { stdout } = await ann.sh("cat /proc/[0-9]*/cmdline");
    await neighbour.stop();
    expect(stdout).toContain("bwrap");
    expect(stdout).not.toContain(nap.seconds);
  });

  it("leaves nothing behind when a command ends, not even a daemon or a temporary file", async () => {
    const { ann } = await twoSandboxes({});
    const nap = uniqueSleep();
    const { stdout } = await ann.sh(`setsid ${nap.command} & sleep 0.2; mktemp`);
    expect(nap.count()).toBe(0);
    expect(stdout).toMatch(/^\//);
    expect(existsSync(stdout.trim())).toBe(false);
  });

  it("finds the same processes through ps, where there is no /proc", async () => {
    const { ann } = await twoSandboxes({ isolation: "permissive" });
    const nap = uniqueSleep();
    const launched = await launch(ann.place, ["/bin/sh", "-c", `echo $$; ${nap.command} & ${nap.command}; true`]);
    const pid = Number(await new Promise((resolve) => launched.stdout.once("data", resolve)));
    await eventually(() => expect(nap.count()).toBe(2));
    const [byProc, byPs] = [true, false].map((hasProc) =>
      new ProcessTree(pid, hasProc).scan().map((found) => found.pid),
    );
    await launched.stop();
    expect(byProc.length).toBeGreaterThanOrEqual(3);
    expect(byPs.sort()).toEqual(byProc.sort());
  });
});

describe("what is started before it is needed", () => {
  it("gives a proxy to the next sandbox with the same walls, to no other, and replaces one that has lost a part", async () => {
    const { ann, bob, serverUrl } = await twoSandboxes({});
    const spares = new SpareProxies();
    onTestFinished(() => spares.close());
    for (const { place } of [ann, bob]) place.walls.spares = spares;
    /** The folder of its proxy, which is the only one that it can see. */
    const proxyOf = async (agent) => {
      const { stdout } = await agent.sh('curl -sS "$1"; ls -d "$(dirname "$TMPDIR")"/crewfloor-*/run', serverUrl);
      expect(stdout).toMatch(/^office\S+\/run\n$/);
      return stdout.slice("office".length, -"/run\n".length);
    };
    const processesOf = (folder) =>
      readdirSync("/proc").filter((pid) => {
        try {
          return readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
        } catch {
          return false;
        }
      });

    const first = await proxyOf(ann);
    expect(await proxyOf(bob)).not.toBe(first);
    expect(await proxyOf(ann)).toBe(first);

    const isBridge = (pid) => readFileSync(`/proc/${pid}/comm`, "utf8") === "socat\n";
    await eventually(() => expect(processesOf(first).filter(isBridge)).toHaveLength(1));
    process.kill(Number(processesOf(first).find(isBridge)), "SIGKILL");
    await eventually(() => expect(existsSync(first)).toBe(false));
    const second = await proxyOf(ann);
    rmSync(second, { recursive: true });
    const third = await proxyOf(ann);
    expect(new Set([first, second, third]).size).toBe(3);

    await spares.close();
    expect(existsSync(third)).toBe(false);
    await eventually(() => expect([first, second, third].flatMap(processesOf)).toEqual([]));
  });

  it("runs nothing in a sandbox until its launch, and then on the folders as they are", async () => {
    const { ann, user } = await twoSandboxes({});
    const starts = user.write("starts", "");
    user.program(
      "bwrap",
      `case "$*" in *CREWFLOOR_LAUNCH*) echo >> ${starts};; esac; exec ${findProgram("bwrap")} "$@"`,
    );
    const started = (count) => eventually(() => expect(readFileSync(starts, "utf8")).toHaveLength(count));
    const command = ["/bin/sh", "-c", "cat >> said"];
    const said = join(ann.work, "said");

    const endUnused = launchAhead(ann.place, command);
    await started(1);
    await endUnused();
    expect(existsSync(said)).toBe(false);

    launchAhead(ann.place, command);
    await runToEnd(ann.place, command, { input: "\nall of it\n" });
    expect([readFileSync(said, "utf8"), readFileSync(starts, "utf8").length]).toEqual(["\nall of it\n", 2]);

    launchAhead(ann.place, command);
    await started(3);
    renameSync(ann.work, `${ann.work}.moved`);
    mkdirSync(ann.work);
    await runToEnd(ann.place, command, { input: "here" });
    expect([readFileSync(said, "utf8"), readFileSync(starts, "utf8").length]).toEqual(["here", 4]);
  });
});

it("starts when the PATH leads to its programs only through a directory that it hides", async () => {
  const user = scratchUser();
  user.onlyPrograms(["bwrap", "socat", "rg", "bash", "which", "grep", "sleep"]);
  const { ann, serverUrl } = await bench(user, [{ name: "one", primary: shellAgent("ann") }]);
  expect(await ann.sh('curl -sS "$1"', serverUrl)).toMatchObject({ code: 0, stdout: "office" });
});

describe("a sandbox that is unavailable", () => {
  it("names the packages to install", async () => {
    const user = scratchUser();
    user.onlyPrograms(["bash", "socat"]);
    await expect(checkSandbox(user.env)).rejects.toThrow("sudo apt-get install bubblewrap ripgrep debianutils\n");
  });

  it("runs nothing, and says why, where the kernel refuses it", async () => {
    const { ann, user } = await twoSandboxes({});
    user.program("bwrap", 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1');
    await expect(checkSandbox(user.env)).rejects.toThrow(/uid map: Permission denied.*user namespaces/s);
    expect((await ann.sh("touch ran")).code).toBe(1);
    expect(existsSync(join(ann.work, "ran"))).toBe(false);
  });
});
