import type { Logger } from "pino";
import { createClient } from "redis";
import { reasonOf } from "@/db/failures";
import { CHANNEL, type Relay, type RelayListener } from "./relay";

const PING_MS = 5000;

/** Redis is never waited for: the server starts, and goes on, without it. */
export function redisRelay(url: string, listener: RelayListener, log: Logger): Relay {
  const publisher = createClient({
    url,
    disableOfflineQueue: true,
    pingInterval: PING_MS,
    socket: { socketTimeout: 3 * PING_MS, reconnectStrategy: (tries) => Math.min(100 * 2 ** tries, 2000) },
  });
  const subscriber = publisher.duplicate();
  let subscribed = false;
  let warned = false;

  const onError = (error: unknown): void => {
    if (!warned) log.warn({ reason: reasonOf(error) }, "Redis is not answering. Polling until it is back.");
    warned = true;
  };
  // The client renews a subscription by itself, but only one that it has made once.
  const onReady = async (): Promise<void> => {
    if (!subscribed) await subscriber.subscribe(CHANNEL, listener.onText);
    subscribed = true;
    warned = false;
    listener.onConnect();
  };
  subscriber.on("ready", () => onReady().catch(onError));
  const clients = [publisher, subscriber];
  const connecting = clients.map((client) => client.on("error", onError).connect().catch(onError));

  return {
    maxBytes: 1024 * 1024,
    connected: () => subscribed && subscriber.isReady && publisher.isReady,
    async publish(text) {
      await publisher.publish(CHANNEL, text);
    },
    async close() {
      warned = true;
      for (const [i, client] of clients.entries()) {
        const destroy = (): unknown => client.isOpen && client.destroy();
        destroy();
        // A connection that was being made at that moment is still completed.
        void connecting[i]?.then(destroy);
      }
    },
  };
}
