import type { ServerFlags } from "../find-server";
import { print, printJson } from "../terminal";
import { connect } from "./connect";

export async function cancel(id: string, flags: ServerFlags & { json?: boolean }): Promise<void> {
  const message = await (await connect(flags)).office.cancelMessage(id);
  if (flags.json) printJson(message);
  else print(`Cancelled the ${message.message_type} to ${message.to_handle ?? "all"}.`);
}
