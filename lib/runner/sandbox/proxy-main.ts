// The sandbox runtime's own process, outside the walls: it is a sandbox's way to the network, and writes the line that
// starts one. It stands in for the runtime's command, which cannot ask anyone about an unlisted host, and which has to
// be loaded again for each sandbox. `proxy.ts` is the other end.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { isIPv6, type Socket } from "node:net";
import {
  type SandboxAskCallback,
  SandboxManager,
  type SandboxRuntimeConfig,
  SandboxRuntimeConfigSchema,
} from "@anthropic-ai/sandbox-runtime";
import type { FromProxy, ToProxy } from "./proxy-messages";

const RECHECK_MS = 1000;

const asking = new Map<string, Promise<boolean | null>>();
const answers = new Map<number, (allowed: boolean | null) => void>();
const connections = new Set<Socket>();
/** The open connections to each host that a person allowed. */
const open = new Map<string, Set<Socket>>();
let lastId = 0;
let initialized: Promise<void> | undefined;

function tell(message: FromProxy): void {
  process.send?.(message);
}

function fail(error: Error): never {
  console.error(error.message);
  process.exit(1);
}

/** As the runtime spells a host before it dials it. */
function canonical(name: string, port: number | undefined): string {
  const url = `http://${isIPv6(name) ? `[${name}]` : name}`;
  return `${URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : name}:${port}`;
}

/** Gives `null` if the runner could not find out. Connections that are made together share one question. */
function askRunner(host: string, isNew: boolean): Promise<boolean | null> {
  const key = `${isNew} ${host}`;
  const answer =
    asking.get(key) ??
    new Promise<boolean | null>((resolve) => {
      answers.set(++lastId, resolve);
      tell({ kind: "question", id: lastId, host, isNew });
    }).finally(() => asking.delete(key));
  asking.set(key, answer);
  return answer;
}

const mayConnect: SandboxAskCallback = async ({ host: name, port }) => {
  const host = canonical(name, port);
  if (!(await askRunner(host, true))) return { allow: false, reason: "host is not on the allow list" };
  if (!open.has(host)) open.set(host, new Set());
  return true;
};

/** The runtime judges a tunnel only as it opens, and one could stay open for days after its approval has ended. */
function closeWhatIsRevoked(): void {
  subscribe("net.client.socket", (message) => {
    const { socket } = message as { socket: Socket };
    let name: string | undefined;
    connections.add(socket);
    socket.once("close", () => connections.delete(socket));
    socket.on("lookup", (_error, _address, _family, host) => {
      name = host;
    });
    socket.once("connect", () => {
      const sockets = open.get(canonical(name ?? socket.remoteAddress ?? "", socket.remotePort));
      sockets?.add(socket);
      socket.once("close", () => sockets?.delete(socket));
    });
  });
  setInterval(() => {
    open.forEach(async (sockets, host) => {
      if (sockets.size > 0 && (await askRunner(host, false)) === false) for (const socket of sockets) socket.destroy();
    });
  }, RECHECK_MS);
}

/** The runtime does not notice that its bridge has been killed, and would give every later sandbox no network. */
function endWithBridge(): void {
  subscribe("child_process", (message) => {
    const { process: child } = message as { process: ChildProcess };
    child.once("exit", () => child.spawnfile === "socat" && fail(new Error("Its socat has ended.")));
  });
}

async function wrap(given: SandboxRuntimeConfig, command: string): Promise<void> {
  const settings = SandboxRuntimeConfigSchema.parse(given);
  initialized ??= SandboxManager.initialize(settings, mayConnect);
  await initialized;
  const { filesystem } = settings;
  tell({ kind: "wrapped", line: await SandboxManager.wrapWithSandbox(command, undefined, { filesystem }) });
}

closeWhatIsRevoked();
endWithBridge();
process.on("message", (message: ToProxy) => {
  if (message.kind === "wrap") wrap(message.settings, message.command).catch(fail);
  else if (message.kind === "answer") {
    answers.get(message.id)?.(message.allowed);
    answers.delete(message.id);
  } else {
    for (const socket of connections) socket.destroy();
    SandboxManager.cleanupAfterCommand();
  }
});
