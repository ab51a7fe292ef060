import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { isSameOrigin } from "@/lib/auth/same-origin";
import { CrewfloorError, clip } from "@/lib/contract";
import type { Config } from "@/lib/runtime/config";

const MACHINE = hostname().toLowerCase();

function isOurs(name: string, { publicUrl, allowedHosts, host }: Config): boolean {
  if (isIP(name.replace(/^\[|\]$/g, "")) || /(^|\.)localhost$/.test(name)) return true;
  const named = [MACHINE, host.toLowerCase(), publicUrl && new URL(publicUrl).hostname, ...allowedHosts];
  return named.includes(name) || allowedHosts.includes("*");
}

/**
 * Stops a web page from driving a server on its visitor's machine: by pointing a name of its own at it, which shows
 * in `Host`, or by calling it outright, which shows in `Origin`. Returns the origin for links and cookies.
 */
export function checkCaller({ host = "", origin }: IncomingHttpHeaders, config: Config): string {
  const name = /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/.exec(host.toLowerCase())?.[1];
  if (!name || !isOurs(name, config)) {
    throw new CrewfloorError(
      "forbidden",
      `This server does not answer to the name "${clip(host, 100)}". Set CREWFLOOR_PUBLIC_URL, or add the name to CREWFLOOR_ALLOWED_HOSTS.`,
    );
  }
  const publicUrl = config.publicUrl ?? `http://${host.toLowerCase()}`;
  if (origin === undefined || isSameOrigin(origin, host, publicUrl)) return publicUrl;
  throw new CrewfloorError(
    "forbidden",
    `A page at ${clip(origin, 100)} may not call this server. If that is this server's own address, set CREWFLOOR_PUBLIC_URL to it.`,
  );
}
