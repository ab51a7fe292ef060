// `npm run bench [-- MEASURE...]`
import { APP, buildOutputs, CLI } from "./build-outputs.mjs";
import { installDependencies } from "./install-dependencies.mjs";
import { root } from "./root.mjs";
import { node, runProgram } from "./run-program.mjs";

await installDependencies();
await buildOutputs([CLI, APP]);
const { build } = await import("esbuild");
const outfile = ".cache/bench.mjs";
await build({
  absWorkingDir: root,
  entryPoints: ["bench/main.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
process.exit((await runProgram(node(outfile, ...process.argv.slice(2)))) ? 0 : 1);
