import type { SupabaseClient } from "@supabase/supabase-js";
import { parseCookie, stringifySetCookie } from "cookie";
import type { SupabaseConfig } from "./config";

export const SUPABASE_COOKIE = "crewfloor_supabase";
const COOKIE_S = 30 * 24 * 3600;
const TIMEOUT_MS = 10_000;

export interface AuthClient {
  auth: SupabaseClient["auth"];
  /** The `Set-Cookie` values for what has changed so far. */
  cookies(): string[];
}

/** The library insists on a WebSocket class, which Node 20 lacks, although signing in opens no socket. */
class NoSocket {}

/** A long session is split over several cookies, each with a suffix. */
export function sessionCookies(request: Request): { name: string; value: string }[] {
  return Object.entries(parseCookie(request.headers.get("Cookie") ?? ""))
    .filter(([name]) => /^crewfloor_supabase(\.\d+)?$/.test(name))
    .map(([name, value = ""]) => ({ name, value }));
}

/** Scripts never need these cookies, since only the server talks to Supabase. An empty value removes one. */
export function setCookie(name: string, value: string, publicUrl: string): string {
  const secure = publicUrl.startsWith("https:");
  const maxAge = value ? COOKIE_S : 0;
  return stringifySetCookie({ name, value, maxAge, secure, httpOnly: true, sameSite: "lax", path: "/" });
}

/** A client for one request. The library is loaded only by an installation that uses it. */
export async function authClient(config: SupabaseConfig, request: Request, publicUrl: string): Promise<AuthClient> {
  const { createServerClient } = await import("@supabase/ssr");
  const changed = new Map<string, string>();
  const { auth } = createServerClient(config.url, config.publishableKey ?? "", {
    cookieOptions: { name: SUPABASE_COOKIE },
    cookies: {
      getAll: () => sessionCookies(request),
      setAll(cookies) {
        for (const { name, value } of cookies) changed.set(name, value);
      },
    },
    global: { fetch: (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }) },
    realtime: { transport: NoSocket as never },
  });
  return { auth, cookies: () => [...changed].map(([name, value]) => setCookie(name, value, publicUrl)) };
}
