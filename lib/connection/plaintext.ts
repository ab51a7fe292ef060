import { CrewfloorError } from "../contract/errors";
import { isThisMachine } from "../contract/this-machine";

type Environment = Record<string, string | undefined>;

export function allowsPlaintext(env: Environment): boolean {
  return env.CREWFLOOR_ALLOW_PLAINTEXT?.trim() === "true";
}

export function plaintextRefusal(subject: string, secureScheme: string): CrewfloorError {
  return new CrewfloorError(
    "invalid_request",
    `${subject} is on another host, so secrets would cross the network unencrypted; use ${secureScheme}://, or set CREWFLOOR_ALLOW_PLAINTEXT=true if you trust that network.`,
  );
}

/** Refuses the URL in a variable if it is unencrypted and on another host, unless that has been allowed. */
export function requireEncrypted(name: string, url: string | undefined, env: Environment): void {
  if (!url || allowsPlaintext(env)) return;
  const { protocol, hostname } = new URL(url);
  const scheme = protocol.slice(0, -1);
  if (["http", "redis"].includes(scheme) && !isThisMachine(hostname)) throw plaintextRefusal(name, `${scheme}s`);
}
