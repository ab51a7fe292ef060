import { successStatus } from "@/lib/contract";
import manifest from "../../package.json";
import {
  BROWSER_KEY_HEADER,
  contract,
  ERROR_STATUS,
  ErrorBody,
  LIMITS,
  type RouteSpec,
  SESSION_COOKIE,
} from "../contract";
import { protocolRoutes } from "../http/protocol-routes";
import { type JsonSchema, SchemaCatalog } from "./schemas";

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required: boolean;
  description?: string | undefined;
  schema: JsonSchema;
}

type Content = Record<string, { schema: JsonSchema }>;

export interface Answer {
  description: string;
  headers?: Record<string, { description: string; schema: JsonSchema }>;
  content?: Content;
}

export interface Operation {
  operationId: string;
  summary: string;
  tags: [string];
  security?: [];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Answer | { $ref: string }>;
}

export interface OpenApiDocument {
  openapi: "3.1.0";
  info: { title: string; version: string; description: string; license: { name: string; identifier: string } };
  servers: { url: string }[];
  tags: { name: string }[];
  security: Record<string, []>[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, JsonSchema>; responses: Record<string, Answer>; securitySchemes: object };
}

const CONVENTIONS = `- Send \`Authorization: Bearer <token>\`, with the admin token, a member's or an agent's. A signed-in browser sends its cookie and \`${BROWSER_KEY_HEADER}\` instead; neither counts alone.
- Bodies and answers are JSON, with UUIDs and UTC times. \`null\` counts as an absent field, except in settings and budgets, where it lifts the limit. To empty a field, name it in \`clear\`, where an update has that. An unknown field is refused, with the nearest known one.
- A list is \`{data, next_cursor}\`. Pass \`next_cursor\` back as \`cursor\` until it is null. A page ends early at ${LIMITS.pageBytes / 2 ** 20} MiB, with one item at least, so a short page need not be the last.
- Where a call takes \`Idempotency-Key\`, repeating it with the same key within 24 hours gives the first result, with status 200.
- \`wait_s\` holds a call open, for up to ${LIMITS.waitSeconds} seconds, until there is something to return.
- A JSON body may hold ${LIMITS.bodyBytes / 2 ** 20} MiB and ${LIMITS.bodyValues.toLocaleString("en")} values, and a field marked \`x-max-bytes\` ${LIMITS.fieldBytes / 1024} KiB.
- An error is \`{error: {code, message, details}}\`. Act on \`code\`; \`message\` gives the cause and the remedy.`;

const SECURITY_SCHEMES = {
  token: { type: "http", scheme: "bearer", description: "The admin token, a member's or an agent's." },
  browserCookie: {
    type: "apiKey",
    in: "cookie",
    name: SESSION_COOKIE,
    description: "Set by `signIn`. It counts only with `browserKey`, and a write also needs this server's `Origin`.",
  },
  browserKey: {
    type: "apiKey",
    in: "header",
    name: BROWSER_KEY_HEADER,
    description: "The `browser_key` that `signIn` answered with. It counts only with `browserCookie`.",
  },
};

/** The first pattern that matches a route's path gives its section. */
const SECTIONS: [string, RegExp][] = [
  ["Server", /^\/api\/(?!offices)/],
  ["Offices and people", /^\/api\/offices(\/:id(\/policy|\/members.*)?)?$/],
  ["Messages", /:id\/(agents\/:agentId\/)?messages/],
  ["Inbox", /\/(inbox|deliveries|dead-letters)/],
  ["Turns", /\/turns/],
  ["Agents and sandboxes", /\/(agents\/|sandboxes)|:id\/agents$/],
  ["Jobs and handoffs", /\/(jobs|handoffs)/],
  ["Files", /\/files/],
  ["Rooms", /\/collaborations/],
  ["What needs a person", /\/(attention|approvals)/],
  ["History", /./],
];

const PATH_PARAMETERS: Record<string, string> = {
  id: "The office's slug or UUID.",
  agentId: "A handle, a UUID, or `me`.",
  sandboxId: "The sandbox's name or UUID.",
};

const IDEMPOTENCY_KEY: Parameter = {
  name: "Idempotency-Key",
  in: "header",
  required: false,
  description: "Makes the call safe to repeat.",
  schema: { type: "string", maxLength: 255 },
};

export function openApiDocument(): OpenApiDocument {
  const routes = Object.entries<RouteSpec>({ ...contract, ...protocolRoutes });
  const catalog = new SchemaCatalog(
    routes.flatMap(([, { query, body, response }]) => [query ?? [], body ?? [], response ?? []].flat()),
  );
  const error = errorAnswer(catalog);
  const answered = routes.map(([name, spec]) => ({ name, spec, responses: answersOf(spec, catalog) }));

  const paths: OpenApiDocument["paths"] = {};
  for (const { name, spec, responses } of answered) {
    const path = spec.path.replace(/:(\w+)/g, "{$1}");
    const operation: Operation = {
      operationId: name,
      summary: spec.summary,
      tags: [SECTIONS.find(([, pattern]) => pattern.test(spec.path))?.[0] ?? ""],
      ...(spec.public && { security: [] }),
      parameters: parametersOf(spec, catalog),
      ...(spec.body && {
        requestBody: {
          required: !spec.body.safeParse({}).success,
          content: { "application/json": { schema: catalog.describe(spec.body, "input") } },
        },
      }),
      ...(spec.upload && {
        requestBody: { required: true, content: { "application/octet-stream": { schema: { type: "string" } } } },
      }),
      responses,
    };
    paths[path] = { ...paths[path], [spec.method.toLowerCase()]: operation };
  }

  return {
    openapi: "3.1.0",
    info: {
      title: "Crewfloor",
      version: manifest.version,
      description: CONVENTIONS,
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: "/" }],
    tags: SECTIONS.map(([name]) => ({ name })),
    security: [{ token: [] }, { browserCookie: [], browserKey: [] }],
    paths,
    components: {
      schemas: catalog.components(),
      responses: { Error: error },
      securitySchemes: SECURITY_SCHEMES,
    },
  };
}

function parametersOf(spec: RouteSpec, catalog: SchemaCatalog): Parameter[] {
  const inPath = [...spec.path.matchAll(/:(\w+)/g)].map(
    ([, name = ""]): Parameter => ({
      name,
      in: "path",
      required: true,
      description: PATH_PARAMETERS[name] ?? "A UUID.",
      schema: { type: "string" },
    }),
  );
  const { properties = {}, required = [] } = spec.query ? catalog.inline(spec.query) : {};
  const inQuery = Object.entries(properties as Record<string, JsonSchema>).map(
    ([name, { description, ...schema }]): Parameter => ({
      name,
      in: "query",
      required: required.includes(name),
      description,
      schema,
    }),
  );
  return [...inPath, ...inQuery, ...(spec.idempotent ? [IDEMPOTENCY_KEY] : [])];
}

function answersOf(spec: RouteSpec, catalog: SchemaCatalog): Operation["responses"] {
  const content: Content = {};
  if (spec.response) content["application/json"] = { schema: catalog.describe(spec.response, "output") };
  for (const type of spec.produces ?? [])
    content[type] = { schema: { type: type === "application/json" ? "object" : "string" } };
  return {
    ...(spec.idempotent && { 200: { description: "The result of an earlier call with the same key.", content } }),
    [successStatus(spec)]: { description: spec.creates ? "Created." : "Done.", content },
    ...(spec.mayBeEmpty && { 204: { description: "There is nothing to give." } }),
    default: { $ref: "#/components/responses/Error" },
  };
}

function errorAnswer(catalog: SchemaCatalog): Answer {
  const codes = Object.entries(ERROR_STATUS).map(([code, status]) => `\`${code}\` (${status})`);
  return {
    description: `The codes, with their statuses: ${codes.join(", ")}.`,
    headers: { "Retry-After": { description: "Seconds to wait, with 429 and 503.", schema: { type: "integer" } } },
    content: { "application/json": { schema: catalog.describe(ErrorBody, "output") } },
  };
}
