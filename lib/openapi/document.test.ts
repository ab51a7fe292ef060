import { readdirSync, readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { contract } from "../contract";
import { protocolRoutes } from "../http/protocol-routes";
import { openApiDocument } from "./document";
import { apiReference } from "./reference";

const document = openApiDocument();
const { schemas } = document.components;

test("an OpenAPI validator accepts the document, and every reference in it resolves", async () => {
  const validator = new Validator();
  expect(await validator.validate(JSON.parse(JSON.stringify(document)))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(() => validator.resolveRefs()).not.toThrow();
});

test("a field with a default is optional in a request and certain in an answer", () => {
  expect(schemas.HandoffContextInput.required).toBeUndefined();
  expect(schemas.HandoffContext.required).toContain("pending_tasks");
  expect(JSON.stringify(schemas.RequestHandoff)).toContain("HandoffContextInput");
});

test("requests refuse unknown fields, and answers may gain them", () => {
  expect(schemas.SendMessage).toMatchObject({ additionalProperties: false, required: ["content"] });
  expect(schemas.Message.additionalProperties).toBeUndefined();
});

test("docs/api.md is what the document generates (npm run docs:api rewrites it)", async () => {
  await expect(apiReference(document)).toMatchFileSnapshot("../../docs/api.md");
});

test("the route files, the contract and the document name the same calls", () => {
  const templateOf = (path: string) => path.replace(/:(\w+)/g, "{$1}");
  const served = readdirSync("app/api", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("route.ts"))
    .flatMap((file) => {
      const path = `/api/${file.replace("/route.ts", "").replace(/\[(\w+)\]/g, "{$1}")}`;
      const exported = readFileSync(`app/api/${file}`, "utf8").matchAll(
        /export (?:const|(?:async )?function) ([A-Z]+)\b(?: = route\(\s*contract\.(\w+))?/g,
      );
      const protocol = Object.keys(protocolRoutes).find((name) => templateOf(protocolRoutes[name].path) === path);
      return [...exported].map(([, method, name = protocol]) => `${method} ${path} ${name}`);
    });
  const promised = Object.entries({ ...contract, ...protocolRoutes }).map(
    ([name, { method, path }]) => `${method} ${templateOf(path)} ${name}`,
  );
  const documented = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => `${method.toUpperCase()} ${path} ${operationId}`),
  );
  expect(served.sort()).toEqual(promised.sort());
  expect(documented.sort()).toEqual(promised);
});
