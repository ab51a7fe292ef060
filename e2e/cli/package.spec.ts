import { execFile } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "@playwright/test";
import { root } from "../../scripts/root.mjs";
import { type BuiltServer, expect, launchCli, runCli, startServer, tempDir } from "../fixtures";

// What `npm test` sets for its scripts would point npm back at the checkout.
const OF_THE_CHECKOUT = /^npm_(package_|lifecycle_|command$|config_local_prefix$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name)));
const npm = async (cwd: string, ...args: string[]) =>
  (await promisify(execFile)("npm", args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

function filesIn(directory: string) {
  return readdirSync(directory, { recursive: true, encoding: "utf8" }).map(
    (name) => `${name} ${statSync(join(directory, name)).mtimeMs}`,
  );
}

let project: string;
let packed: string[];
let installed: string[];
let command: string[];
let server: BuiltServer;

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  test.setTimeout(900_000);
  project = tempDir();
  const [tarball] = JSON.parse(await npm(root, "pack", "--json", "--pack-destination", project));
  packed = tarball.files.map(({ path }) => path);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await npm(project, "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball.filename}`);
  installed = filesIn(join(project, "node_modules"));
  command = [join(project, "node_modules/.bin/crewfloor")];
  server = await startServer({ command, dataDir: tempDir() });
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

test("Next runs with the configuration that it was built with", async () => {
  expect((await fetch(`${server.url}/login`)).headers.get("x-powered-by")).toBeNull();
  expect((await fetch(`${server.url}/_next/image?url=/icon.svg&w=64&q=75`)).status).toBe(404);
});

test("the demo's agents talk", async () => {
  const demo = launchCli(["demo", "--data-dir", server.dataDir], { command });
  await expect(async () => {
    expect((await server.client.office("demo").listMessages()).data, demo.output()).not.toEqual([]);
  }).toPass({ timeout: 90_000 });
  await demo.stop();
});

test("nothing was built or written inside node_modules", async () => {
  await server.stop();
  const before = new Set(installed);
  expect(filesIn(join(project, "node_modules")).filter((file) => !before.has(file))).toEqual([]);
});
