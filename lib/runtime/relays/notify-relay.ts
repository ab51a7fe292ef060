import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import pg from "pg";
import type { Logger } from "pino";
import type { Database } from "@/db/database";
import { reasonOf } from "@/db/failures";
import { connectionTo } from "@/db/postgres";
import { CHANNEL, type Relay, type RelayListener } from "./relay";

const CHECK_MS = 10_000;
const CHECK_TIMEOUT_MS = 5000;
const RECONNECT_MS = 1000;

/** `NOTIFY` goes through the pool. `LISTEN` needs a connection of its own, which can end without a word. */
export function notifyRelay(db: Database, url: string, listener: RelayListener, log: Logger): Relay {
  const closing = new AbortController();
  let connected = false;

  async function listenUntilLost(): Promise<void> {
    const client = new pg.Client({
      ...connectionTo(url),
      application_name: "crewfloor-listen",
      query_timeout: CHECK_TIMEOUT_MS,
    });
    const lost = new AbortController();
    const drop = (reason?: unknown): void => {
      lost.abort(reason);
      // A polite goodbye would wait for ever on a connection that has gone silent.
      client.connection.stream.destroy();
    };
    client.on("error", drop).on("notification", ({ payload }) => listener.onText(payload ?? ""));
    closing.signal.addEventListener("abort", drop);
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      connected = true;
      listener.onConnect();
      for (;;) {
        await sleep(CHECK_MS, undefined, { signal: lost.signal });
        await client.query("select 1");
      }
    } catch (error) {
      if (connected && !closing.signal.aborted) {
        log.warn(
          { reason: reasonOf(lost.signal.reason ?? error) },
          "Lost the LISTEN connection. Polling until it is back.",
        );
      }
    } finally {
      connected = false;
      closing.signal.removeEventListener("abort", drop);
      drop();
    }
  }

  async function keepListening(): Promise<void> {
    while (!closing.signal.aborted) {
      await listenUntilLost();
      await sleep(RECONNECT_MS, undefined, { signal: closing.signal }).catch(() => {});
    }
  }

  const listening = keepListening();
  return {
    maxBytes: 7900,
    connected: () => connected,
    async publish(text) {
      await db.execute(sql`select pg_notify(${CHANNEL}, ${text})`);
    },
    close() {
      closing.abort();
      return listening;
    },
  };
}
