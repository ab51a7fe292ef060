import { LEVEL } from "./levels";
import type { Severity } from "./messages";

/** Whether new mail starts a turn of its recipient. Any other comes along with the next turn. */
export function startsTurn(mail: { request: boolean; level: number; severity?: Severity | null | undefined }): boolean {
  return mail.request || mail.level >= LEVEL.high || mail.severity === "critical";
}
