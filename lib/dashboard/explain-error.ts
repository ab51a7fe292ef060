import { ConnectionError } from "@/lib/client";
import { BODY_FIELDS, type CrewfloorError, isCrewfloorError } from "@/lib/contract";

export interface Problem {
  /** As the API names it: `title`, `settings.lease_s` or `topics[2]`. */
  field?: string | undefined;
  message: string;
}

/** A mistake that a form finds by itself. `field` is the name of its control. */
export class FieldProblem extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

const API_FIELDS = new Set(BODY_FIELDS);

/** A method, or a field's name outside any quotes or handle. */
const CALL = /^[^"]*(\b(GET|POST|PUT|PATCH|DELETE) | [a-z]+_[a-z_]+\b)/;

/** The server words a refusal for programs and agents. This words it for a person, with at most one problem a field. */
export function problemsOf(error: Error): Problem[] {
  if (error instanceof FieldProblem) return [{ field: error.field, message: error.message }];
  if (!isCrewfloorError(error)) return [{ message: error.message }];
  const issues = error.details?.issues as Required<Problem>[] | undefined;
  if (!issues?.length) return [problemOf(error)];
  return issues
    .filter(({ field }, index) => issues.findIndex((issue) => issue.field === field) === index)
    .map(({ field, message }) => ({ field, message: asSentence(message) }));
}

/** For a place that has no fields, such as a toast. */
export function explainError(error: Error): string {
  return explainProblems(problemsOf(error));
}

/** "Must not be empty." says nothing away from its field, so there it is given a subject. */
export function explainProblems(problems: Problem[]): string {
  return problems
    .map(({ field, message }) => {
      if (!message.startsWith("Must ")) return message;
      return `${field ? `The ${nounOf(field)}` : "It"} m${message.slice(1)}`;
    })
    .join(" ");
}

function problemOf(error: CrewfloorError): Problem {
  const { code, details } = error;
  const field = typeof details?.field === "string" ? details.field : undefined;
  if (error instanceof ConnectionError) {
    return { message: "Cannot reach Crewfloor. Check your connection, then try again." };
  }
  if (code === "too_large" && field && typeof details?.limit === "number") {
    return { field, message: `Must be shorter: the most is ${details.limit / 1024} KiB.` };
  }
  if (code === "not_found" && error.message.startsWith("There is no ")) {
    return { field, message: error.message.replace(/^There is no (.+?) ".*/s, "That $1 is no longer there.") };
  }
  if (code === "conflict" && /^[^"]*\bversion \d/.test(error.message)) {
    const who = typeof details?.changed_by === "string" ? `@${details.changed_by}` : "Someone";
    return { message: `${who} changed this a moment ago, so your change was not made. Look at it again.` };
  }
  // The first sentence gives the cause. A later one that names a field or a call tells a program what to send.
  const [cause = "", ...advice] = error.message.split(/(?<=[.?]) (?=[A-Z"])/);
  const sentences = [cause, ...advice.filter((sentence) => !fieldNamedIn(sentence) && !CALL.test(sentence))];
  return { field: field ?? fieldNamedIn(error.message), message: sentences.map(withoutCodeWords).join(" ") };
}

function fieldNamedIn(text: string): string | undefined {
  return Array.from(text.matchAll(/"(\w+)"/g), ([, name = ""]) => name).find((name) => API_FIELDS.has(name));
}

/** Other quoted text and handles are people's own, and stay as they are. */
function withoutCodeWords(sentence: string): string {
  return sentence.replace(/"([^"]*)"|@\S+|\bin_review\b/g, (found: string, quoted?: string): string => {
    if (found === "in_review") return "in review";
    return quoted && API_FIELDS.has(quoted) ? nounOf(quoted) : found;
  });
}

function nounOf(field: string): string {
  return field.replace(/^.*\.|\[\d+\]|_(id|s)$/g, "").replaceAll("_", " ");
}

function asSentence(phrase: string): string {
  const words = phrase === "is required" ? "must not be empty" : phrase;
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}
