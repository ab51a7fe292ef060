import { CrewfloorError, clip, contract } from "@/lib/contract";
import { protocolRoutes } from "./protocol-routes";
import { decodeSegment } from "./read-url";

const METHODS = new Map<string, string[]>();
for (const { method, path } of Object.values({ ...contract, ...protocolRoutes })) {
  METHODS.set(path, [...(METHODS.get(path) ?? []), method]);
}

/** As in Next, a fixed segment wins over a parameter: `messages/batch` is not a message's id. */
const PATTERNS = [...METHODS.keys()]
  .sort((a, b) => (a.replaceAll(":", "~") < b.replaceAll(":", "~") ? -1 : 1))
  .map((path) => ({ path, segments: path.split("/") }));

/** The pattern of the route that serves a call. Refusing here keeps Next's HTML error pages out of the API. */
export function findRoute(method: string, pathname: string): string {
  const given = pathname.split("/");
  given.forEach(decodeSegment);
  const found = PATTERNS.find(
    ({ segments }) =>
      segments.length === given.length &&
      segments.every((segment, i) => (segment.startsWith(":") ? given[i] !== "" : segment === given[i])),
  );
  if (!found) {
    throw new CrewfloorError(
      "not_found",
      `There is no route ${clip(pathname, 200)}. GET /api/openapi.json lists them all.`,
    );
  }
  const allow = METHODS.get(found.path) ?? [];
  if (allow.includes(method === "HEAD" ? "GET" : method)) return found.path;
  throw new CrewfloorError("method_not_allowed", `${found.path} takes ${allow.join(" or ")}, not ${method}.`, {
    allow,
  });
}
