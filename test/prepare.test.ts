import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../scripts/root.mjs";

const prepare = (env) => spawnSync(process.execPath, ["scripts/prepare.mjs"], { cwd: root, env, encoding: "utf8" });

test("a developer's own npm install builds nothing", () => {
  expect(prepare({ npm_command: "install", npm_config_local_prefix: root })).toMatchObject({ status: 0, stderr: "" });
});

test("a global install from a git URL, which npm would leave broken, is refused with the way that works", () => {
  const run = prepare({ npm_command: "install", npm_config_global: "true", _PACOTE_NO_PREPARE_: "git+file:///repo" });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("npm pack") });
});
