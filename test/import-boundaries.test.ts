import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root } from "../scripts/root.mjs";

const CROSSINGS = [
  ["lib/contract/a.ts", "drizzle-orm"],
  ["lib/contract/b.ts", "../client"],
  ["lib/contract/routes/a.ts", "../../office/context"],
  ["db/a.ts", "@/lib/office/context"],
  ["db/schema/a.ts", "../../lib/runtime/config"],
  ["lib/office/a.ts", "next/server"],
  ["lib/office/b.ts", "react"],
  ["lib/office/jobs/a.ts", "@/lib/runtime/config"],
  ["lib/office/jobs/b.ts", "../../runtime/config"],
  ["lib/office/core/a.ts", "../mail/messages/post"],
  ["lib/office/core/access/a.ts", "@/lib/office/work/jobs/move-job"],
  ["lib/office/core/b.ts", "@/lib/runtime/config"],
  ["lib/office/mail/requests/a.ts", "@/lib/office/work/rooms/say"],
  ["lib/office/mail/requests/b.ts", "@/lib/office/listeners"],
  ["lib/office/work/jobs/a.ts", "../../turns/turn-state"],
  ["lib/office/work/jobs/b.ts", "next/server"],
  ["lib/office/turns/a.ts", "@/lib/office/admin/agents/list-agents"],
  ["lib/office/admin/agents/a.ts", "@/lib/office/oversight/sweeps/sweep"],
  ["lib/office/oversight/stats/a.ts", "../../../runtime/config"],
  ["app/api/offices/[id]/route.ts", "@/db/schema"],
  ["lib/mcp/a.ts", "drizzle-orm"],
  ["lib/a2a/a.ts", "@/db/schema"],
  ["components/floor/d.tsx", "@a2a-js/sdk"],
  ["lib/client/a.ts", "node:fs"],
  ["lib/dashboard/a.ts", "../office/context"],
  ["components/floor/a.tsx", "@/lib/office/context"],
  ["components/floor/b.tsx", "../../lib/auth/cookie"],
  ["app/office/page.tsx", "../../db/schema"],
  ["lib/runner/team/a.ts", "../../office/context"],
];
const ALLOWED = [
  ["lib/contract/c.ts", "zod"],
  ["lib/contract/routes/b.ts", "../fields"],
  ["db/b.ts", "../lib/contract"],
  ["lib/office/c.ts", "@/db/schema"],
  ["lib/office/c.test.ts", "@/lib/runtime/config"],
  ["lib/office/mail/requests/c.ts", "../messages/post"],
  ["lib/office/work/jobs/c.ts", "@/lib/office/mail/messages/post"],
  ["lib/office/oversight/stats/b.ts", "@/lib/office/core/scope"],
  ["app/api/route.ts", "@/lib/office/context"],
  ["components/floor/c.tsx", "@/lib/client"],
];

const CIRCLE = [
  ["lib/office/mail/first.ts", "./second"],
  ["lib/office/mail/second.ts", "./third"],
  ["lib/office/mail/third.ts", "./first"],
];

const project = mkdtempSync(join(tmpdir(), "crewfloor-lint-"));
let lint: { status: number | null; stdout: string };

beforeAll(() => {
  for (const file of ["biome.json", ".gitignore"]) cpSync(join(root, file), join(project, file));
  for (const [file, source] of [...CROSSINGS, ...ALLOWED]) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), `export { thing } from "${source}";\n`);
  }
  for (const [file, next] of CIRCLE) writeFileSync(join(project, file), `export type { Thing } from "${next}";\n`);
  const biome = join(root, "node_modules/@biomejs/biome/bin/biome");
  lint = spawnSync(process.execPath, [biome, "lint", "--reporter=github"], { cwd: project, encoding: "utf8" });
});
afterAll(() => rmSync(project, { recursive: true }));

test.each(CROSSINGS)("the linter fails when %s imports %s", (file) => {
  expect(lint.status).toBe(1);
  expect(lint.stdout.split("\n").find((line) => line.includes(`${file},`))).toContain("noRestrictedImports");
});

test.each(ALLOWED)("the linter lets %s import %s", (file) => {
  expect(lint.stdout).not.toContain(`${file},`);
});

test.each(CIRCLE)("the linter fails when %s is in a circle, even of types alone", (file) => {
  expect(lint.stdout.split("\n").find((line) => line.includes(`${file},`))).toContain("noImportCycles");
});
