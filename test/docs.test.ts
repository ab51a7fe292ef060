import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../scripts/root.mjs";

const manual = readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []));
const prose = (page: string) => readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "");

test.each(["README.md", "CONTRIBUTING.md", ...manual])("every file that %s links to or names exists", (page) => {
  const linked = [...prose(page).matchAll(/\]\((?!\w+:|#)([^)#]+)/g)].map(([, path]) => join(dirname(page), path));
  const named = prose(page).match(/(?<=`)(app|bench|components|db|e2e|lib|scripts|test)\/[\w./-]*(?=`)/g) ?? [];
  expect([...linked, ...named].filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(manual.filter((page) => !prose("README.md").includes(`](${page}`))).toEqual([]);
});
