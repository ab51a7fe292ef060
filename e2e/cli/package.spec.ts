import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "@playwright/test";
import { parse } from "yaml";
import { installAdapter } from "../../lib/runner/adapters/install-adapter";
import { findProgram } from "../../scripts/find-program.mjs";
import { root } from "../../scripts/root.mjs";
import { serveMockModel } from "../../test/runner/serve-mock-model";
import { type BuiltServer, expect, launchCli, runCli, startServer, tempDir } from "../fixtures";
import { missingFrom, tutorialSteps, tutorialTeamFile, typeInTerminal } from "./tutorial";

// What `npm test` sets for its scripts would point npm back at the checkout.
const OF_THE_CHECKOUT = /^npm_(package_|lifecycle_|command$|config_local_prefix$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name)));
const QUICK = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };
const outputOf = async (cwd: string, program: string, args: string[], more = {}) =>
  (await promisify(execFile)(program, args, { cwd, env: { ...env, ...QUICK, ...more }, maxBuffer: 2 ** 26 })).stdout;
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/**
 * Gives a project the package as `npm install` would, with its dependencies beside it and no longer inside it. Hard links
 * cost a second, where a second installation costs twenty.
 */
async function dependOn(project: string, installation: string) {
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await outputOf(project, "cp", ["-al", installation, "crewfloor"]);
  renameSync(join(project, "crewfloor/node_modules"), join(project, "node_modules"));
  renameSync(join(project, "crewfloor"), join(project, "node_modules/crewfloor"));
}

let project: string;
let globalPrefix: string;
let packed: string[];
let installed: string[];
let command: string[];
let server: BuiltServer;

/** Each file and folder of both installations, with the time of its last change. */
async function installedFiles() {
  const folders = [join(project, "node_modules"), join(globalPrefix, "lib/node_modules")];
  return (await outputOf(project, "find", [...folders, "-printf", "%p %T@\\n"])).split("\n");
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  test.setTimeout(900_000);
  project = tempDir();
  globalPrefix = tempDir();
  // The tutorial's first step packs the checkout, and installs the command.
  await outputOf(root, "sh", ["-c", tutorialSteps()[0].commands], { npm_config_prefix: globalPrefix });
  const tarball = join(root, `crewfloor-${manifest.version}.tgz`);
  packed = (await outputOf(root, "tar", ["-tzf", tarball])).split("\n").map((path) => path.replace("package/", ""));
  rmSync(tarball);
  await dependOn(project, join(globalPrefix, "lib/node_modules/crewfloor"));
  installed = await installedFiles();
  command = [join(project, "node_modules/crewfloor", manifest.bin.crewfloor)];
  // The tutorial has the package make a database, which is slow enough to do only once.
  server = await startServer({ command });
});

test.afterAll(() => server?.stop());

test("the package holds the build and the licence, and no cache or test", () => {
  expect(packed).toEqual(
    expect.arrayContaining([
      ".next/BUILD_ID",
      "dist/cli.js",
      "dist/sandbox.js",
      "LICENSE",
      "docs/team.schema.json",
      "public/service-worker.js",
    ]),
  );
  expect(packed.filter((path) => /^\.next\/cache|\.(test|spec)\.|^\.env/.test(path))).toEqual([]);
});

test("a program delivers a message through crewfloor/client", async () => {
  writeFileSync(
    join(project, "deliver.js"),
    `import { createClient } from "crewfloor/client";
     const [url, token] = process.argv.slice(2);
     const lead = createClient({ url, token }).office("main");
     const agent = await lead.createAgent({ handle: "courier" });
     await lead.sendMessage({ to: "courier", content: "From the tarball" });
     const { data } = await createClient({ url, token: agent.token }).office("main").claimInbox("me");
     console.log(data[0].message.content);`,
  );
  const run = await runCli(["deliver.js", server.url, server.adminToken], {
    command: [process.execPath],
    cwd: project,
  });
  expect(run).toEqual({ code: 0, stdout: "From the tarball\n", stderr: "" });
});

test("the client's types reach a strict project that resolves modules as Node does", async () => {
  writeFileSync(
    join(project, "typed.ts"),
    `import { createClient, type Message } from "crewfloor/client";
     const office = createClient({ url: "http://127.0.0.1" }).office("main");
     export const sent: Message = await office.getMessage("an id");
     export const wrong: number = sent.content;`,
  );
  const tsc = [process.execPath, join(root, "node_modules/typescript/bin/tsc")];
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "esnext", "typed.ts"];
  const { stdout } = await runCli(flags, { command: tsc, cwd: project });
  expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/^typed\.ts\(4,.*'string'.*'number'/)]);
});

test("it serves the dashboard's pages with their scripts and styles", async () => {
  const page = await (await fetch(`${server.url}/login`)).text();
  const assets = [...new Set(page.match(/\/_next\/static\/[^"\\]+\.(js|css)/g))];
  expect(assets.length).toBeGreaterThan(1);
  const { icons } = await (await fetch(`${server.url}/manifest.webmanifest`)).json();
  assets.push("/service-worker.js", ...icons.map(({ src }) => src));
  for (const asset of assets) expect((await fetch(server.url + asset)).status, asset).toBe(200);
  for (const path of ["/office/main", "/office/main/rooms", "/no-such-page"]) {
    expect((await fetch(server.url + path)).status, path).toBe(path.startsWith("/office") ? 200 : 404);
  }
});

test("Next runs with the configuration that it was built with, and prints nothing of its own", async () => {
  expect(server.process().output()).toMatch(/^Crewfloor is running at /);
  expect((await fetch(`${server.url}/login`)).headers.get("x-powered-by")).toBeNull();
  expect((await fetch(`${server.url}/_next/image?url=/icon.svg&w=64&q=75`)).status).toBe(404);
});

test("the demo's agents talk", async () => {
  const demo = launchCli(["demo", "--pace", "0", "--data-dir", server.dataDir], { command });
  await demo.waitFor(/frontend → backend/);
  await demo.stop();
  expect((await server.client.office("demo").listMessages()).data).not.toEqual([]);
});

/** Only these are on the tutorial's PATH, so that no agent CLI of this machine is found. */
const PROGRAMS = "node npm git bwrap socat rg bash sh which env grep sleep rm cat prlimit stty".split(" ");

/** A person with a home of their own, which holds an ordinary Node project. */
function newcomer(registry: string) {
  const [HOME, bin] = [tempDir(), tempDir()];
  for (const program of PROGRAMS) symlinkSync(findProgram(program), join(bin, program));
  const shop = join(HOME, "shop");
  const files = {
    ".gitconfig": "[user]\nname = Mina Park\nemail = mina@example.com\n",
    ".npmrc": `registry=${registry}\n`,
    "shop/README.md": "# Shop\n",
    "shop/package.json": JSON.stringify({ name: "shop", scripts: { test: "grep Shop README.md" } }),
    "shop/package-lock.json": JSON.stringify({ name: "shop", lockfileVersion: 3, packages: { "": { name: "shop" } } }),
  };
  mkdirSync(shop);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(HOME, name), text);
  const script = "git init --quiet --initial-branch=main && git add --all && git commit --quiet --message Begin";
  execFileSync("sh", ["-c", script], { cwd: shop, env: { PATH: bin, HOME } });
  return { HOME, bin, shop };
}

test("the tutorial's commands land a job, and print what it shows", async () => {
  test.setTimeout(900_000);
  const adapters = join(root, ".cache/adapters");
  await installAdapter(adapters, "claude");
  const model = await serveMockModel(({ results, run }) =>
    results.length > 0 ? "README.md now says how." : run("printf '\\n## Tests\\n\\nRun `npm test`.\\n' >> README.md"),
  );
  // The project has no dependencies, so any server on loopback will do as its registry.
  const { HOME, bin, shop } = newcomer(model.url);
  const env = {
    HOME,
    PATH: `${globalPrefix}/bin:${bin}`,
    PORT: "0",
    CREWFLOOR_ADAPTERS_DIR: adapters,
    ANTHROPIC_BASE_URL: model.url,
  };
  const asShown = (output: string) =>
    output.replaceAll(new URL(model.url).host, "registry.npmjs.org").replace(/127\.0\.0\.1:\d+/g, "127.0.0.1:4100");

  const [, init, up, ...later] = tutorialSteps();
  const first = typeInTerminal(`${init.commands}\n${up.commands}`, { env });
  try {
    await first.waitFor(/from another terminal/);
    expect(missingFrom(asShown(first.output()), [...init.prints, ...up.prints]), first.output()).toEqual([]);
    expect(parse(readFileSync(join(shop, "crewfloor.yaml"), "utf8"))).toMatchObject(parse(tutorialTeamFile()));

    for (const { commands, prints } of later) {
      const { code, stdout } = await typeInTerminal(commands, { cwd: shop, env }).finished;
      expect({ code, missing: missingFrom(stdout, prints) }, `${stdout}\n${first.output()}`).toEqual({
        code: 0,
        missing: [],
      });
    }
    expect(readFileSync(join(shop, "README.md"), "utf8")).toContain("## Tests");

    first.child.stdin.write("\x03");
    expect((await first.finished).stdout).toContain("Stopped.");
  } finally {
    await first.stop();
    await model.stop();
  }
});

test("nothing was built or written inside node_modules", async () => {
  await server.stop();
  const before = new Set(installed);
  expect((await installedFiles()).filter((file) => !before.has(file))).toEqual([]);
});
