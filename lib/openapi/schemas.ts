import { z } from "zod";
import * as everything from "../contract";

export type JsonSchema = z.core.JSONSchema.JSONSchema;
type Direction = "input" | "output";

const COMPONENTS = "#/components/schemas/";

/**
 * Converts the contract's schemas, each under the name that the contract exports it by. A field with a default is
 * optional going in and certain coming out, so a schema that differs by direction is published twice.
 */
export class SchemaCatalog {
  readonly #names = new Map<z.ZodType, string>();
  readonly #converted: Record<Direction, Record<string, JsonSchema>>;
  readonly #published = new Map<string, JsonSchema>();

  /** `used` lists the schemas that routes name directly, some of which have no name of their own. */
  constructor(used: z.ZodType[]) {
    for (const [name, value] of Object.entries(everything)) {
      if (value instanceof z.ZodObject || value instanceof z.ZodEnum) this.#names.set(value, name);
    }
    for (const schema of used) if (!this.#names.has(schema)) this.#names.set(schema, `_${this.#names.size}`);
    const registry = z.registry<{ id: string }>();
    for (const [schema, id] of this.#names) registry.add(schema, { id });
    const convert = (io: Direction): Record<string, JsonSchema> =>
      z.toJSONSchema(registry, { io, uri: (id) => COMPONENTS + id, override: ({ jsonSchema }) => tidy(jsonSchema, io) })
        .schemas;
    this.#converted = { input: convert("input"), output: convert("output") };
  }

  /** A reference to the schema if it has a name, else the schema itself. Describe every output before any input. */
  describe(schema: z.ZodType, io: Direction): JsonSchema {
    return this.#link({ $ref: COMPONENTS + this.#names.get(schema) }, io);
  }

  /** The schema spelled out, for a query's parameters. */
  inline(schema: z.ZodType): JsonSchema {
    return this.#definition(this.#names.get(schema) ?? "", "input");
  }

  components(): Record<string, JsonSchema> {
    return Object.fromEntries([...this.#published].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  #definition(name: string, io: Direction): JsonSchema {
    const { $schema: _dialect, $id: _uri, ...definition } = this.#converted[io][name] ?? {};
    return this.#link(definition, io);
  }

  #link<Node>(node: Node, io: Direction): Node {
    if (typeof node !== "object" || node === null) return node;
    if (Array.isArray(node)) return node.map((item) => this.#link(item, io)) as Node;
    const { $ref, ...rest } = node as JsonSchema;
    const linked = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, this.#link(value, io)]));
    if (!$ref) return linked as Node;

    const name = $ref.slice(COMPONENTS.length);
    const definition = this.#definition(name, io);
    if (name.startsWith("_")) return { ...definition, ...linked } as Node;
    const taken = this.#published.get(name);
    const published = taken && JSON.stringify(taken) !== JSON.stringify(definition) ? `${name}Input` : name;
    this.#published.set(published, definition);
    return { $ref: COMPONENTS + published, ...linked } as Node;
  }
}

function tidy(schema: z.core.JSONSchema.BaseSchema, io: Direction): void {
  // Answers may gain fields, and a generated client must not refuse them.
  if (io === "output" && schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.format) delete schema.pattern;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
}
