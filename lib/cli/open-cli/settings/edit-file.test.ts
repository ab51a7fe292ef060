import { chmodSync, lstatSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { afterAll, expect, test } from "vitest";
import { applyEdit, planEdit } from "./edit-file";

const folder = mkdtempSync(join(tmpdir(), "crewfloor-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const program = { command: "/it's here/node", args: ["/a b/crewfloor-mcp.js"] };
const server = (value = program) => ({ kind: "server", path: ["mcp_servers", "desk"], value });
const hook = { kind: "hook", event: "Stop", value: { type: "command", command: "node /crewfloor-hook.js" } };
const rule = { kind: "rule", path: ["permissions", "allow"], value: "mcp__crewfloor__reply" };
const ENTRIES = {
  "s.json": [server(), hook, rule],
  "c.toml": [server()],
  exclude: [{ kind: "ignore", value: "/.x/s.json" }],
};

function edit(name, text, change) {
  const file = join(folder, name);
  writeFileSync(file, text);
  return planEdit({ file, add: [], remove: [], made: [], ...change });
}

/** Adds, checks that adding again changes nothing and that removing gives every byte back, and returns the text between. */
function roundTrip(name, text) {
  const { after, made } = edit(name, text, { add: ENTRIES[name] });
  expect(edit(name, after, { add: ENTRIES[name], made })).toMatchObject({ after, made });
  expect(edit(name, after, { remove: ENTRIES[name], made }).after).toBe(text);
  return after;
}

test("any JSON settings keep their values, comments and layout", () => {
  const theirs = { hooks: [{ type: "command", command: "lint" }] };
  const optional = (fields) => fc.record(fields, { requiredKeys: [] });
  const settings = optional({
    model: fc.string(),
    mcp_servers: optional({ mine: fc.constant({ url: "http://x/*y*/" }) }),
    hooks: optional({ Stop: fc.subarray([theirs]), Other: fc.constant([theirs]) }),
    permissions: optional({ allow: fc.subarray(["Bash", rule.value]) }),
  });
  const style = fc.record({
    indent: fc.constantFrom("", "  ", "\t"),
    comment: fc.constantFrom("", " // a, }", " /* ] */"),
    eol: fc.constantFrom("\n", "\r\n"),
    start: fc.constantFrom("", "\ufeff"),
    end: fc.constantFrom("", "\n"),
  });
  const holds = (value, { indent, comment, eol, start, end }) => {
    const text = start + (JSON.stringify(value, null, indent) + end).replaceAll("\n", comment + eol);
    const after = roundTrip("s.json", text);
    const errors = [];
    expect([parse(after.slice(start.length), errors), errors]).toEqual([
      {
        ...value,
        mcp_servers: { ...value.mcp_servers, desk: program },
        hooks: { ...value.hooks, Stop: [...(value.hooks?.Stop ?? []), { hooks: [hook.value] }] },
        permissions: { allow: [...new Set([...(value.permissions?.allow ?? []), rule.value])] },
      },
      [],
    ]);
    expect(after.replaceAll(eol, "")).not.toMatch(/[\r\n]/);
  };
  fc.assert(fc.property(settings, style, holds), { seed: 1, numRuns: 200 });
});

test.each(["", "\n", "\ufeff", "// Later\n", "{\n  // Later\n}\n", '{"hooks":1,"hooks":{}}'])(
  "JSON that is only %j is filled",
  (text) => {
    expect(parse(roundTrip("s.json", text).replace("\ufeff", "")).hooks.Stop).toHaveLength(1);
  },
);

test.each(["", "a = 1", "a = 1 # Mine\r\n", '\ufeff# Mine\n\n[mcp_servers.mine]\nurl = "x"\n\n'])(
  "TOML of %j is kept",
  (text) => {
    const after = roundTrip("c.toml", text);
    expect(after.startsWith(text)).toBe(true);
    expect(parseToml(after.replace("\ufeff", "")).mcp_servers.desk).toEqual(program);
  },
);

test.each(["", "*.log", "*.log\r\n", "/.x/s.json\n"])("an exclude file of %j is kept", (text) => {
  expect(roundTrip("exclude", text).split(/\r?\n/)).toContain("/.x/s.json");
});

test("what the user and the CLI added later outlasts a removal, apart from Codex's tables for the removed server", () => {
  const json = edit("s.json", "{\n}", { add: [hook] });
  const grown = json.after.replace(/hook\.js"\s*\}/, '$&, // Mine\n{"command":"lint"}');
  const left = edit("s.json", grown, { remove: [hook], made: json.made }).after;
  expect([parse(left), left]).toEqual([
    { hooks: { Stop: [{ hooks: [{ command: "lint" }] }] } },
    expect.stringContaining("// Mine\n"),
  ]);

  const toml = `${roundTrip("c.toml", "a = 1\n")}\nenabled = true\n\n[mcp_servers.desk.tools.reply]\nb = 2\n\n# Mine\n[c]\n`;
  expect(edit("c.toml", toml, { remove: [server()] }).after).toBe("a = 1\n\n# Mine\n[c]\n");
});

test.each(["s.json", "c.toml"])("in %s, the entry of an earlier installation is brought up to date", (name) => {
  const old = edit(name, "", {
    add: [server({ command: "/old", args: ["/old/crewfloor-mcp.js"], trust: true })],
  }).after;
  const { after } = edit(name, old, { add: [server()] });
  expect((name === "s.json" ? parse : parseToml)(after).mcp_servers).toEqual({ desk: { ...program, trust: true } });
});

test.each([
  ["s.json", '{\n"a": 1\n"b": 2}', "is not valid JSON (line 3: comma expected)"],
  ["s.json", '{"a": 1,}', "is not valid JSON (line 1"],
  ["s.json", "[]", "must hold a JSON object"],
  ["s.json", '{"hooks": {"Stop": {}}}', 'must have an array at "hooks.Stop"'],
  ["s.json", '{"mcp_servers": {"desk": {"url": "x"}}}', 'already has an MCP server "desk"'],
  ["s.json", Buffer.from("\ufeff{}", "utf16le"), "is not UTF-8"],
  ["c.toml", "a = 1\nb = ", "is not valid TOML (line 2"],
  ["c.toml", "mcp_servers = { mine = { url = 'x' } }", "has its MCP servers in a form that cannot be edited"],
  ["c.toml", "[mcp_servers.desk]\nurl = 'x'", 'already has an MCP server "desk"'],
])("%s of %j is refused", (name, text, cause) => {
  expect(() => edit(name, text, { add: ENTRIES[name] })).toThrow(`${join(folder, name)} ${cause}`);
});

test("a link stays a link, and its file keeps its mode", () => {
  const [file, target] = [join(folder, "link.json"), join(folder, "target.json")];
  writeFileSync(target, "{}");
  chmodSync(target, 0o640);
  symlinkSync(target, file);
  applyEdit(planEdit({ file, add: [rule], remove: [], made: [] }));
  expect([lstatSync(file).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o640]);
  expect(readFileSync(target, "utf8")).toContain(rule.value);
});
