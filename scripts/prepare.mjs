// npm runs this before it packs the checkout, which is also how it installs from a git URL. The package holds the build.
import { relative } from "node:path";
import { APP, buildOutputs, CLI } from "./build-outputs.mjs";
import { installDependencies } from "./install-dependencies.mjs";
import { root } from "./root.mjs";
import { giveUp } from "./run-program.mjs";

// Given --global and a git URL, npm links to its temporary clone, deletes the clone, and reports success.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  giveUp(
    'npm cannot install a git URL globally. Run "npm pack <the URL>", then "npm install --global" on that tarball.',
  );
}

// It also runs after a developer's own `npm install`, which should not wait for a build.
const { npm_command: command = "", npm_config_local_prefix: project = root } = process.env;
const developing = relative(project, root) === "" && !["pack", "publish"].includes(command);

if (!developing) {
  await installDependencies();
  await buildOutputs([CLI, APP]);
}
