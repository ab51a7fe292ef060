import { randomUUID } from "node:crypto";
import type { OfficeClient } from "@/lib/client";
import { clip, LIMITS } from "@/lib/contract";
import type { Decision } from "../adapters/adapter";
import { fitText } from "./fit";
import { keepTrying } from "./keep-trying";

const WAIT_S = 25;

/** Turns a CLI's permission request into an approval, and waits for as long as a person takes. */
export async function askPerson(
  office: OfficeClient,
  title: string,
  detail: string,
  signal: AbortSignal,
): Promise<Decision> {
  const short = clip(title, LIMITS.titleCharacters);
  const request = { title: short, detail: fitText(short === title ? detail : `${title}\n\n${detail}`) };
  const idempotencyKey = randomUUID();
  let approval = await keepTrying(signal, () => office.requestApproval(request, { signal, idempotencyKey }));
  while (approval.status === "pending") {
    const { id } = approval;
    approval = await keepTrying(signal, () => office.getApproval(id, { wait_s: WAIT_S }, { signal }));
  }
  return approval.status === "allowed" ? (approval.scope ?? "once") : "denied";
}
