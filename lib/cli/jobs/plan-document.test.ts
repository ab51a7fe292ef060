import { expect, it } from "vitest";
import { PlanDocument } from "./plan-document";

const read = (text: string | Buffer) => new PlanDocument("plan.yaml", Buffer.from(text)).plan().jobs;

const JOBS = [
  { key: "1.1", title: "주문 table", agent_id: "ada", priority: 7 },
  { key: "1.10", title: "2030", description: "make:\n\ttest\n" },
  { key: "2", title: "no", depends_on: ["1.1", "1.10"] },
];
const YAML = `- key: 1.1
  title: 주문 table
  agent_id: ada
  priority: 7
- key: 1.10
  title: 2030
  description: |
    make:
    \ttest
- key: 2
  title: no
  depends_on: [1.1, 1.10]
`;

it.each([
  ["a bare list", YAML],
  ["under jobs", `# Tonight\nJobs:\n${YAML}`],
  ["with a byte-order mark and CRLF", `\uFEFF${YAML.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\uFEFF${YAML}`, "utf16le")],
  ["in big-endian UTF-16", Buffer.from(`\uFEFF${YAML}`, "utf16le").swap16()],
  ["indented with tabs", `jobs:\n${YAML.replace(/^(?=.)/gm, "\t")}`],
  ["with the flags' names", YAML.replace("agent_id", "To").replace("depends_on: [1.1, 1.10]", "after: 1.1, 1.10")],
  ["by key", `jobs:\n${YAML.replace(/^- key: (.*)/gm, " $1:")}`],
  ["as JSON with tabs and numbers", JSON.stringify({ jobs: JOBS }, null, "\t").replace(/"(1\.10?|2)"/g, "$1")],
  ["as JSON on one line", JSON.stringify(JOBS)],
])("reads a plan %s", (_, text) => {
  expect(read(text)).toEqual(JOBS);
});

it("takes a text for a title, and lets 500 jobs share fields", () => {
  expect(read("- One\n- 'Two: more'\n")).toEqual([{ title: "One" }, { title: "Two: more" }]);
  const jobs = read(`- &all {title: a, to: ada}\n${"- {<<: *all, title: b}\n".repeat(499)}`);
  expect([jobs.length, jobs[499]]).toEqual([500, { title: "b", agent_id: "ada" }]);
});

it.each([
  ["", /:1: A plan is a list of jobs/],
  ["title: One\n", /:1: A plan is a list of jobs/],
  ["jobs:\n  title: One\n", /:2: Begin each job with "- "/],
  ["- title: One\n- titel: Two\n", /:2: Unknown field "jobs\[1\].titel". Did you mean "title"/],
  ["- title: One\n- to: ada\n", /:2: "jobs\[1\].title" is required/],
  ["- title: One\n  priority: soon\n", /:2: "jobs\[0\].priority" must be low/],
  ["- title: One\n  after: #12\n", /:2: YAML drops "#12" as a comment/],
  ["- title: One\n- title: Fix #7 now\n", /:2: YAML drops "#7"/],
  ["- title: One\n  after:\n    - #12\n", /:3: /],
  ['// Tonight\n[{"title": "One"}]', /:1: .*A comment begins with "#"/],
  ["- title: Fix: sign-in\n", /:1: .*in quotes/],
  ["- title: One\n  to: ada\n  agent_id: bo\n", /:3: "agent_id" is given twice/],
  [Buffer.from("- title: One\n- title: caf\xe9\n", "latin1"), /:2: This is not UTF-8/],
  ["- a\n".repeat(501), /at most 500/],
])("names the line and the cause in %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
