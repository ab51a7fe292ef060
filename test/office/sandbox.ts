import type { Isolation } from "@/lib/contract";
import type { Actor, TestOffice } from "@/test/harness";

export interface SandboxPlan<Handles extends string[]> {
  name: string;
  /** The primary first. */
  handles: Handles;
  isolation?: Isolation;
  owner?: Actor;
}

/** Adds a sandbox, and returns its agents in the order given. */
export async function addSandbox<const Handles extends [string, ...string[]]>(
  office: TestOffice,
  { name, handles: [primary, ...others], isolation, owner = office.lead }: SandboxPlan<Handles>,
): Promise<{ [Index in keyof Handles]: Actor }> {
  const sub_agents = others.map((handle) => ({ handle }));
  const { agents } = await owner.createSandbox({ name, isolation, primary: { handle: primary }, sub_agents });
  return agents.map(office.as) as never;
}
