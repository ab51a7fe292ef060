// `npm run build [-- --force]`
import { existsSync } from "node:fs";
import { join } from "node:path";
import { APP, buildOutputs, CLI } from "./build-outputs.mjs";
import { root } from "./root.mjs";
import { announce, giveUp } from "./run-program.mjs";

if (!existsSync(join(root, "node_modules/next"))) giveUp('Nothing is installed yet; run "npm ci" first.');
await buildOutputs([CLI, APP], { force: process.argv.includes("--force") });
announce("The build is up to date");
