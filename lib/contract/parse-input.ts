import type { z } from "zod";
import { cleanJson } from "./clean-text";
import { CrewfloorError } from "./errors";
import { fieldName, readAsMeant } from "./read-as-meant";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined || issue.input === null
        ? "is required"
        : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "too_big":
      return issue.origin === "array" ? `must have at most ${issue.maximum} items` : `must be at most ${issue.maximum}`;
    case "too_small":
      if (issue.origin === "array")
        return issue.minimum > 1 ? `must have at least ${issue.minimum} items` : "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    default:
      return undefined;
  }
}

function repeats(issue: z.core.$ZodIssue, next: z.core.$ZodIssue | undefined): boolean {
  return issue.code === next?.code && fieldName(issue.path) === fieldName(next.path);
}

/** The one door for a body, a query or a tool's arguments: cleans, reads as meant, and validates. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(readAsMeant(schema, cleanJson(input)), { error: explain });
  if (parsed.success) return parsed.data;

  // A field that narrows a shared bound breaks both, and only the later one is true of it.
  const issues = parsed.error.issues
    .filter((issue, i, all) => !(issue.code.startsWith("too_") && repeats(issue, all[i + 1])))
    .slice(0, 5)
    .map(({ path, message }) => ({ field: fieldName(path), message }));
  const sentences = issues.map(({ field, message }) => `${field ? `"${field}"` : "The request"} ${message}.`);
  throw new CrewfloorError("invalid_request", sentences.join(" "), { field: issues[0]?.field, issues });
}
