import { findValues, hideSpans, joinSpans, SHORTEST_SECRET } from "@/lib/contract";
import { keysOf } from "../adapters/profiles";
import { type Environment, PROXY_VARIABLES, pick } from "../sandbox/place";
import { agentsOf, type TeamSandbox } from "../team/team-schema";

/** One set for the process, since what one sandbox was given can reach another in a message or a shared file. */
const given = new Set<string>();

/** From now on these values are hidden in all that the runner reports and prints. Short ones are ignored. */
export function addSecrets(values: Iterable<string>): void {
  for (const value of values) {
    // A diff or a listing puts something before each line, and a tool's input is shown as JSON.
    const forms = [value, ...value.split("\n").map((line) => line.trim()), JSON.stringify(value).slice(1, -1)];
    if (value.length >= SHORTEST_SECRET) for (const form of forms) if (form.length >= SHORTEST_SECRET) given.add(form);
  }
}

export function givenSecrets(): string[] {
  return [...given];
}

/** Call this before shortening a text, because part of a value is no longer found. */
export function hideGiven(text: string): string {
  return hideSpans(text, joinSpans(findValues(text, given)));
}

/** What a sandbox gets from the runner's environment. What the team file spells out as `NAME=value` is no secret. */
export function secretsOf(sandbox: TeamSandbox, env: Environment): string[] {
  const spelledOut = (name: string): boolean => sandbox.env.some((entry) => entry.startsWith(`${name}=`));
  const keys = agentsOf(sandbox).flatMap(keysOf);
  const proxiesWithPasswords = PROXY_VARIABLES.filter((name) => env[name]?.includes("@"));
  const names = [...sandbox.env, ...keys, ...proxiesWithPasswords].filter((name) => !spelledOut(name));
  return Object.values(pick(env, names));
}
