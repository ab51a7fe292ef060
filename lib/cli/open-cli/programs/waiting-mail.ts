import { json } from "node:stream/consumers";
import { provenRequest } from "@/lib/connection/proven-request";
import type { WaitingMail, WatchInbox } from "@/lib/contract";
import { type Access, prepareToCall } from "../connections";

/** The whole of what a hook says. It reaches the model as the system's word, so nothing that anyone sent may be in it. */
export const MAIL_WAITS = "Mail is waiting for you in Crewfloor. Read it with the check_inbox tool.";

/** The longest that a server which has gone quiet may hold up a tool's result. */
const PATIENCE_MS = 5000;

/** The client would load the whole contract, and `fetch` a second HTTP library. */
export async function waitingMail(access: Access, input: WatchInbox): Promise<WaitingMail> {
  const server = prepareToCall(access).replace(/\/+$/, "");
  const url = `${server}/api/offices/${encodeURIComponent(access.office)}/agents/me/inbox/watch`;
  const options = {
    method: "POST",
    headers: { authorization: `Bearer ${access.token}`, "content-type": "application/json" },
    signal: AbortSignal.timeout(input.wait_s * 1000 + PATIENCE_MS),
  };
  const request = /^https:/i.test(url)
    ? (await import("node:https")).request(url, options)
    : provenRequest(server, url, options);
  return new Promise((resolve, reject) => {
    request.on("error", reject).end(JSON.stringify(input));
    request.on("response", (response) => {
      if (response.statusCode === 200) return resolve(json(response) as Promise<WaitingMail>);
      reject(new Error(`The server answered ${response.resume().statusCode}.`));
    });
  });
}
