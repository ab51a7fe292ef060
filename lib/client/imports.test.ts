import { build } from "esbuild";
import { expect, test } from "vitest";
import { root } from "../../scripts/root.mjs";
import { withoutSchemas } from "../../scripts/without-schemas.mjs";

test("the client for browsers loads no schema, and one package", async () => {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["lib/client/index.ts"],
    platform: "neutral",
    write: false,
    bundle: true,
    metafile: true,
    external: ["zod", "eventsource-parser"],
    plugins: [withoutSchemas],
  });
  const [{ imports }] = Object.values(metafile.outputs);
  expect(imports.map(({ path }) => path)).toEqual(["eventsource-parser"]);
});
