import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CrewfloorError } from "../contract/errors";
import { recordedAddress } from "../runtime/server-address";

export interface ServerFlags {
  url?: string | undefined;
  token?: string | undefined;
  office?: string | undefined;
  dataDir?: string | undefined;
}

export interface FoundServer {
  url: string;
  token: string;
  /** The one named by a flag or the environment, if any. */
  office: string | undefined;
  dataDir: string;
  /** Where the token came from, in words for an error message. */
  tokenSource: string;
}

type Environment = Record<string, string | undefined>;

/** Flags win over the environment, and that over what a server on this machine left in its data directory. */
export async function findServer(flags: ServerFlags = {}, env: Environment = process.env): Promise<FoundServer> {
  const dataDir = resolve(flags.dataDir || env.CREWFLOOR_DATA_DIR || join(homedir(), ".crewfloor"));
  const office = flags.office || env.CREWFLOOR_OFFICE || undefined;
  const named = flags.url || env.CREWFLOOR_URL;
  const token = flags.token || env.CREWFLOOR_TOKEN;
  const tokenSource = flags.token ? "--token" : "CREWFLOOR_TOKEN";
  if (named && !/^https?:\/\//i.test(named)) {
    throw new CrewfloorError("invalid_request", `Give the server's address in full, as in http://${named}.`);
  }
  if (named && token) return { url: named, token, office, dataDir, tokenSource };

  const local = await recordedAddress(dataDir);
  if (named && !(local && isSameServer(named, local))) {
    throw new CrewfloorError(
      "unauthenticated",
      `${named} is not a server running from ${dataDir}, so give its token with --token or CREWFLOOR_TOKEN.`,
    );
  }
  if (!local) {
    throw new CrewfloorError(
      "unavailable",
      `No server is running from ${dataDir}; start one with "crewfloor start", or name one with --url or CREWFLOOR_URL.`,
    );
  }
  if (token) return { url: local, token, office, dataDir, tokenSource };

  const file = join(dataDir, "admin.token");
  const admin = env.CREWFLOOR_ADMIN_TOKEN || readIfPresent(file)?.trim();
  if (!admin) {
    throw new CrewfloorError(
      "unauthenticated",
      `There is no ${file}, so give a token with --token or CREWFLOOR_TOKEN.`,
    );
  }
  // Always the address that the server recorded: `localhost` may resolve to another listener on the same port.
  return {
    url: local,
    token: admin,
    office,
    dataDir,
    tokenSource: env.CREWFLOOR_ADMIN_TOKEN ? "CREWFLOOR_ADMIN_TOKEN" : file,
  };
}

function isSameServer(named: string, local: string): boolean {
  const canonical = (url: string): string => new URL(url).href.replace("://localhost:", "://127.0.0.1:");
  return URL.canParse(named) && canonical(named) === canonical(local);
}

function readIfPresent(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new CrewfloorError("forbidden", `Cannot read ${file} (${code}); use --url and --token instead.`);
  }
}
