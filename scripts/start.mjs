// `npm start` and `npm run dev`: installs and builds whatever is missing, then becomes `crewfloor start`.
import { requireSupportedNode } from "../bin/node-version.mjs";

requireSupportedNode();
serve(process.argv.slice(2));

/** @param {string[]} flags @returns {Promise<void>} */
async function serve(flags) {
  const { installDependencies } = await import("./install-dependencies.mjs");
  const { APP, buildOutputs, CLI } = await import("./build-outputs.mjs");
  const { stopWithParent } = await import("./stop-with-parent.mjs");

  stopWithParent();
  await installDependencies();
  await buildOutputs(flags.some((flag) => ["--dev", "--help", "-h"].includes(flag)) ? [CLI] : [CLI, APP]);

  // npm has moved to the top of the checkout, but a relative --data-dir means where the user stood.
  process.chdir(process.env.INIT_CWD ?? ".");
  const { main } = await import("../dist/cli.js");
  await main([process.execPath, "crewfloor", "start", ...flags]);
}
