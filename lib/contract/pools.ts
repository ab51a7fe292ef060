import { handleKey } from "./handle-key";

/** The pool in an address such as `any:coder`. */
export function poolIn(address: string): string | undefined {
  const name = /^\s*@?any:(.*)$/is.exec(address)?.[1];
  return name === undefined ? undefined : handleKey(name);
}

interface Skilled {
  kind: string;
  role?: string | null | undefined;
  capabilities?: string[] | undefined;
}

/** The pools that a member belongs to. */
export function poolsOf({ kind, role, capabilities = [] }: Skilled): string[] {
  return kind === "agent" ? [role, ...capabilities].flatMap((name) => (name && handleKey(name)) || []) : [];
}
