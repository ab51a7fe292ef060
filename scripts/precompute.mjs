// A webpack loader that runs a module during the build, and gives the browser its exported values in its place.
import { resolve } from "node:path";
import { build } from "esbuild";
import { root } from "./root.mjs";

/**
 * Every export of `file` must be JSON.
 * @param {string} file @returns {Promise<{ code: string, sources: string[] }>}
 */
export async function precompute(file) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [file],
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  const values = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
  return {
    code: Object.entries(values)
      .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
      .join(""),
    sources: Object.keys(metafile.inputs).map((source) => resolve(root, source)),
  };
}

/** @this {{ resourcePath: string, addDependency(file: string): void }} @returns {Promise<string>} */
export default async function loader() {
  const { code, sources } = await precompute(this.resourcePath);
  for (const source of sources) this.addDependency(source);
  return code;
}
