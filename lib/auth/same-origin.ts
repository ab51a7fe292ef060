/** Whether an `Origin` header names this server. The scheme is not compared with `host`, since TLS ends at a proxy. */
export function isSameOrigin(origin: string, host: string, publicUrl: string): boolean {
  return origin === publicUrl || origin.toLowerCase().replace(/^https?:\/\//, "") === host.toLowerCase();
}
