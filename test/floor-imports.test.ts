import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import * as outline from "@/lib/contract/outline";
import { precompute } from "../scripts/precompute.mjs";
import { root } from "../scripts/root.mjs";
import { withoutSchemas } from "../scripts/without-schemas.mjs";

const ENTRIES = ["layout", "error", "not-found", "office/[slug]/layout", "office/[slug]/page"];
const OUTLINE = join(root, "lib/contract/outline.ts");

/** Before adding one, run `npm run bench -- page`: the floor's JavaScript has a limit. */
const PACKAGES = [
  "@panzoom/panzoom",
  "@tanstack/react-query",
  "@tanstack/react-virtual",
  "clsx",
  "content-disposition",
  "eventsource-parser",
  "lucide-react",
  "markdown-it",
  "next",
  "radix-ui",
  "react",
  "react-dom",
  "sonner",
  "tailwind-merge",
  "zustand",
];

test("the floor loads no schema, and only the packages that it needs to be drawn", async () => {
  const { code } = await precompute(OUTLINE);
  expect({ ...(await import(`data:text/javascript,${encodeURIComponent(code)}`)) }).toEqual({ ...outline });

  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES.map((entry) => `app/${entry}.tsx`),
    outdir: "unwritten",
    write: false,
    bundle: true,
    format: "esm",
    metafile: true,
    packages: "external",
    external: ["*.css"],
    plugins: [
      withoutSchemas,
      {
        name: "without what loads late",
        setup(bundler) {
          bundler.onResolve({ filter: /./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : null));
        },
      },
    ],
  });

  const loaded = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const unlisted = [...new Set(loaded)].flatMap((file) =>
    metafile.inputs[file].imports
      .filter(({ external, kind, path }) => external && kind === "import-statement" && /^(@?\w)/.test(path))
      .filter(({ path }) => !PACKAGES.some((name) => `${path}/`.startsWith(`${name}/`)))
      .map(({ path }) => `${file} imports ${path}`),
  );
  expect(loaded).toContain("components/chat/chat-log.tsx");
  expect(unlisted).toEqual([]);
});
