import { Handle, handleKey, LIMITS, SandboxName, Title } from "@/lib/contract";
import type { FieldPath, Problem } from "@/lib/yaml/yaml-document";
import { isVendor } from "../adapters/install-adapter";
import { providerName } from "../adapters/model-providers";
import { copyName, withCopies } from "./copies";
import { scheduleComplaints } from "./team-schedules";
import { agentsOf, asksPermission, type SandboxEntry, type TeamAgent, type TeamFile } from "./team-schema";

export function problemAt(path: FieldPath, complaint: string): Problem {
  const field = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  return { path, message: `"${field.slice(1)}" ${complaint}` };
}

/** The path of a sandbox's nth agent, counting the primary as the first. */
export function agentPath(sandbox: number, agent: number): FieldPath {
  return agent === 0 ? ["sandboxes", sandbox, "primary"] : ["sandboxes", sandbox, "sub_agents", agent - 1];
}

type Complaint = [field: string, complaint: string];

function* agentComplaints(agent: TeamAgent, sandbox: SandboxEntry): Generator<Complaint> {
  const vendor = isVendor(agent.adapter);
  if (!vendor && !agent.command) yield ["command", `is required by "adapter: ${agent.adapter}". Name the program.`];
  if (vendor && agent.command) yield ["command", `is not used by ${agent.adapter}. Remove it, or use "adapter: acp".`];
  if (!vendor && agent.model)
    yield ["model", "is only for claude, codex, gemini and opencode. Pass it in the command."];
  if (agent.adapter === "opencode" && !providerName(agent.model))
    yield ["model", "must name opencode's provider and model, such as anthropic/claude-sonnet-4-5."];
  if (agent.adapter !== "command" && agent.input) yield ["input", 'is only for "adapter: command". Remove it.'];
  if (agent.adapter === "command" && agent.session) yield ["session", "is not used by a command. Remove it."];
  if (agent.adapter === "codex" && sandbox.isolation !== "permissive" && asksPermission(sandbox)) {
    yield [
      "adapter",
      'cannot be codex with "permissions: ask": its own sandbox cannot run inside this one, and without that it ' +
        'never asks. Use "permissions: allow", or "isolation: permissive".',
    ];
  }
}

function* sandboxComplaints(sandbox: SandboxEntry): Generator<Complaint> {
  if (sandbox.repo && sandbox.workdir) {
    yield ["workdir", 'cannot go with "repo". Keep "repo" to get a branch back, or "workdir" to work in place.'];
  }
  if (sandbox.copies > 1 && sandbox.workdir) {
    yield ["copies", 'cannot go with "workdir", where they would overwrite each other. Use "repo": each gets a clone.'];
  }
  if (sandbox.base && !sandbox.repo) yield ["base", 'needs "repo". Add that, or remove this.'];
  if (sandbox.copy.length > 0 && !sandbox.repo) yield ["copy", 'needs "repo". Add that, or remove this.'];
  if (sandbox.check.length > 0 && !sandbox.repo) yield ["check", 'needs "repo". Add that, or remove this.'];
  if (sandbox.land && !sandbox.repo) yield ["land", 'needs "repo". Add that, or remove this.'];
  if (sandbox.base?.startsWith("-")) yield ["base", "must be a branch, a tag or a commit."];
}

function* landComplaints({ land, check }: SandboxEntry, team: TeamFile, handles: string[]): Generator<Complaint> {
  if (land?.when === "checks_pass") {
    const open = team.sandboxes.find(({ isolation }) => isolation === "permissive");
    if (check.length === 0) yield ["when", 'cannot be checks_pass with no "check". Add one, or use "when: approved".'];
    if (open) {
      const cause = `the agents of "${open.name}" have no sandbox, and could rig a check`;
      yield ["when", `cannot be checks_pass: ${cause}. Give them "isolation: strict", or use "when: approved".`];
    }
  }
  if (land?.review_by && !handles.map(handleKey).includes(handleKey(land.review_by))) {
    yield [
      "review_by",
      `names "${land.review_by}", which is no agent of this file. Choose from: ${handles.join(", ")}.`,
    ];
  }
}

/** The names of copies must be valid and free. `taken` holds those that the file spells out. */
function* copyComplaints(
  sandbox: SandboxEntry,
  taken: { names: Set<string>; handles: Set<string> },
): Generator<Complaint> {
  if (sandbox.copies === 1) return;
  const named = [
    { kind: "sandbox", name: sandbox.name, schema: SandboxName, used: taken.names },
    ...agentsOf(sandbox).map(({ handle }) => ({ kind: "agent", name: handle, schema: Handle, used: taken.handles })),
  ];
  for (const { kind, name, schema, used } of named) {
    const made = Array.from({ length: sandbox.copies - 1 }, (_, i) => copyName(name, i + 2));
    const clash = made.find((copy) => used.has(handleKey(copy)));
    const long = made.find((copy) => !schema.safeParse(copy).success);
    if (clash) yield ["copies", `makes the ${kind} "${clash}", which the file has already. Rename one of the two.`];
    if (long) yield ["copies", `makes the ${kind} "${long}", whose name is too long. Shorten "${name}".`];
  }
  for (const { handle, name } of agentsOf(sandbox)) {
    if (name && !Title.safeParse(`${name} ${sandbox.copies}`).success)
      yield ["copies", `adds a number to the name of ${handle}, which is then too long. Shorten it.`];
  }
}

/** What is wrong with a team although each field by itself is right. */
export function ruleProblems(team: TeamFile): Problem[] {
  const count = team.sandboxes.reduce((sum, { copies }) => sum + copies, 0);
  if (count > LIMITS.page)
    return [problemAt(["sandboxes"], `come to ${count} with their copies. Keep to ${LIMITS.page}.`)];
  const everyone = withCopies(team.sandboxes)
    .flatMap(agentsOf)
    .map(({ handle }) => handle);
  const problems: Problem[] = [];
  const add = (path: FieldPath, complaints: Iterable<Complaint>): void => {
    for (const [field, complaint] of complaints) problems.push(problemAt([...path, field], complaint));
  };
  const [names, handles] = [new Set<string>(), new Set<string>()];
  const repeats = (seen: Set<string>, field: string, name: string): Complaint[] =>
    seen.size === seen.add(handleKey(name)).size ? [[field, `repeats "${name}". Choose another.`]] : [];

  team.sandboxes.forEach((sandbox, s) => {
    add(["sandboxes", s], [...repeats(names, "name", sandbox.name), ...sandboxComplaints(sandbox)]);
    add(["sandboxes", s, "land"], landComplaints(sandbox, team, everyone));
    agentsOf(sandbox).forEach((agent, a) => {
      add(agentPath(s, a), [...repeats(handles, "handle", agent.handle), ...agentComplaints(agent, sandbox)]);
    });
  });
  for (const [s, sandbox] of team.sandboxes.entries())
    add(["sandboxes", s], copyComplaints(sandbox, { names, handles }));
  for (const s of team.schedules.keys()) add(["schedules", s], scheduleComplaints(team.schedules, s));
  return problems;
}
