import type { CrewfloorError } from "@/lib/contract";
import { UnknownAgent } from "@/lib/office/core/members/find-member";

/** The usual remedy for an unknown agent is to check its spelling, but this one was there when the template was saved. */
export function whyNotGiven(error: CrewfloorError): string {
  return error instanceof UnknownAgent ? `${error.problem} Choose someone else.` : error.message;
}
