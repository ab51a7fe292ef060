// What a caller needs of the routes, as plain data. For pages and the client, `scripts/precompute.mjs` runs this file
// during the build and keeps only its values, so that they load neither zod nor the schemas.
import { z } from "zod";
import type { RouteSpec } from "./route";
import { contract, type RouteName } from "./routes";

export interface RouteOutline extends Pick<RouteSpec, "method" | "path" | "upload" | "idempotent" | "repeatable"> {
  body?: true;
  query?: true;
  /** Its query takes a `cursor`. */
  paged?: true;
  /** It answers in JSON. */
  response?: true;
}

function fieldsOf(schema: z.ZodType | undefined): string[] {
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}

function outlineOf({ method, path, upload, idempotent, repeatable, body, query, response }: RouteSpec): RouteOutline {
  const paged = fieldsOf(query).includes("cursor") || undefined;
  return {
    method,
    path,
    upload,
    idempotent,
    repeatable,
    body: body && true,
    query: query && true,
    paged,
    response: response && true,
  };
}

const routes = Object.entries<RouteSpec>(contract);

export const ROUTE_OUTLINES = Object.fromEntries(routes.map(([name, spec]) => [name, outlineOf(spec)])) as Record<
  RouteName,
  RouteOutline
>;

/** The name of every field that the body of some route takes. */
export const BODY_FIELDS: readonly string[] = [...new Set(routes.flatMap(([, { body }]) => fieldsOf(body)))];
