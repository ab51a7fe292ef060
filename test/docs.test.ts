import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { AttentionKind, DEFAULT_SETTINGS, EVENT_TYPES } from "@/lib/contract";
import { Variables } from "@/lib/runtime/config";
import { root } from "../scripts/root.mjs";
import { testFiles } from "../scripts/test-run/stages.mjs";

const manual = readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []));
const pages = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...manual];
const tests = testFiles();
const read = (file: string) => readFileSync(join(root, file), "utf8");
const prose = (page: string) => read(page).replace(/^```.*?^```/gms, "");
const sources = ["components", "db", "lib"]
  .flatMap((top) => readdirSync(join(root, top), { recursive: true, encoding: "utf8" }).map((file) => join(top, file)))
  .filter((file) => /\.tsx?$/.test(file) && !tests.includes(file))
  .map(read);

/** The cells of each row of a page's tables. */
const rows = (page: string) =>
  [...prose(page).matchAll(/^\|(.+)\|$/gm)].map(([, row]) => row.split("|").map((cell) => cell.trim()));
const withoutRow = (page: string, names: string[]) =>
  names.filter((name) => !rows(page).some(([first]) => first.includes(`\`${name}\``)));

test.each(pages)("every file that %s links to or names exists", (page) => {
  const linked = [...prose(page).matchAll(/\]\((?!\w+:|#)([^)#]+)/g)].map(([, path]) => join(dirname(page), path));
  const named = prose(page).match(/(?<=`)(app|bench|components|db|e2e|lib|scripts|test)\/[\w./-]*(?=`)/g) ?? [];
  expect([...linked, ...named].filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test.each(pages)("every test that %s names by the end of its path exists", (page) => {
  const named = [
    ...prose(page).matchAll(/`([\w./-]*?)(?:\{([\w,.-]+)\})?((?:\.postgres)?\.(?:test|spec)\.ts)`/g),
  ].flatMap(([, start, choices = "", end]) => choices.split(",").map((choice) => `/${start}${choice}${end}`));
  expect(named.filter((name) => !tests.some((file) => `/${file}`.endsWith(name)))).toEqual([]);
});

test.each(pages)("every heading that %s links to exists", (page) => {
  const anchors = (file: string) =>
    [...prose(file).matchAll(/^#+ (.+)$/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...prose(page).matchAll(/\]\(([\w./-]*)#([^)]+)\)/g)];
  const known = new Map(
    [...new Set(links.map(([, path]) => path))].map((path) => [path, anchors(path ? join(dirname(page), path) : page)]),
  );
  expect(links.filter(([, path, anchor]) => !known.get(path).includes(anchor)).map(([link]) => link)).toEqual([]);
});

test("docs/events.md names every type of event", () => {
  expect(EVENT_TYPES).toContain("action_refused");
  expect(EVENT_TYPES.filter((type) => !prose("docs/events.md").includes(`\`${type}\``))).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(manual.filter((page) => !prose("README.md").includes(`](${page}`))).toEqual([]);
});

test("no page but docs/promises.md names a test file", () => {
  const naming = pages.filter((page) => /\.(test|spec)\.ts/.test(read(page)));
  expect(naming).toEqual(["docs/promises.md"]);
});

test("each message that docs/troubleshooting.md quotes is in the source", () => {
  const messages = [...prose("docs/troubleshooting.md").matchAll(/^> (.+)$/gm)].map(([, message]) => message);
  const isIn = (source: string, message: string) => message.split("…").every((part) => source.includes(part));
  expect(messages.length).toBeGreaterThan(0);
  expect(messages.filter((message) => !sources.some((source) => isIn(source, message)))).toEqual([]);
});

test("docs/settings.md has every setting, with its default", () => {
  const listed = rows("docs/settings.md").flatMap(([name, value]) => (name.startsWith("`") ? [[name, value]] : []));
  const defaults = Object.entries(DEFAULT_SETTINGS).map(([name, value]) => [`\`${name}\``, `\`${value}\``]);
  expect(listed.toSorted()).toEqual(defaults.toSorted());
});

test("docs/environment.md has every variable of the server", () => {
  expect(withoutRow("docs/environment.md", Object.keys(Variables.shape))).toEqual([]);
});

test("docs/team-file.md has every key and adapter", () => {
  const file = JSON.parse(read("docs/team.schema.json")).properties;
  const sandbox = file.sandboxes.items.properties;
  const inner = [sandbox.land, sandbox.limits, sandbox.primary, file.schedules.items].map((part) => part.properties);
  const keys = [file, sandbox, ...inner].flatMap(Object.keys);
  expect(withoutRow("docs/team-file.md", [...keys, ...sandbox.primary.properties.adapter.enum])).toEqual([]);
});

test("docs/needs-you.md has every kind of item", () => {
  expect(withoutRow("docs/needs-you.md", AttentionKind.options)).toEqual([]);
});

test("the README's job is the tutorial's, which a test runs", () => {
  const lines = read("README.md")
    .match(/```console\n(.+?)\n```/s)[1]
    .split("\n");
  const tutorial = read("docs/tutorial.md").split("\n");
  expect(lines.filter((line) => !tutorial.includes(line.replace(/^\$ /, "")))).toEqual([]);
});
