import { spawnSync } from "node:child_process";
import { root } from "./root.mjs";

const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
for (const args of [["scripts/build-cli.mjs"], ["node_modules/next/dist/bin/next", "build", "--webpack"]]) {
  const { status } = spawnSync(process.execPath, args, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
