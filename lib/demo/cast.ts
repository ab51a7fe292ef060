import type { NewAgent } from "../contract";

interface Part {
  role: string;
  capabilities: string[];
}

const CAST = {
  backend: { role: "Backend architect", capabilities: ["design", "review"] },
  "api-coder": { role: "API developer", capabilities: ["coding"] },
  "db-tester": { role: "Database tester", capabilities: ["testing"] },
  frontend: { role: "Frontend architect", capabilities: ["design", "review"] },
  "ui-coder": { role: "UI developer", capabilities: ["coding"] },
  strategy: { role: "Strategy director", capabilities: ["marketing"] },
  analyst: { role: "Data analyst", capabilities: ["analytics"] },
  creative: { role: "Creative director", capabilities: ["marketing"] },
  copywriter: { role: "Copywriter", capabilities: ["writing"] },
  triage: { role: "Bug triage", capabilities: ["triage"] },
  fixer: { role: "Bug fixer", capabilities: ["coding"] },
  release: { role: "Release manager", capabilities: ["deploy"] },
  importer: { role: "Data importer", capabilities: ["import"] },
  oncall: { role: "On-call engineer", capabilities: ["incidents"] },
} satisfies Record<string, Part>;

export type Handle = keyof typeof CAST;

export const HANDLES = Object.keys(CAST) as Handle[];

/** The primary first. */
export const SANDBOXES: Record<string, [Handle, ...Handle[]]> = {
  server: ["backend", "api-coder", "db-tester"],
  web: ["frontend", "ui-coder"],
  planning: ["strategy", "analyst"],
  studio: ["creative", "copywriter"],
};

export function profileOf(handle: Handle): NewAgent {
  return { handle, name: `${handle} (scripted)`, ...CAST[handle] };
}
