import { onTestFinished } from "vitest";
import { type ClientOptions, createClient, type OfficeClient } from "@/lib/client";
import { type FaultyProxy, startFaultyProxy } from "./faulty-proxy";
import type { Actor, TestOffice, TestServer } from "./harness";

export interface Proxied {
  office: TestOffice;
  /** The agent `bot`, reaching the server directly. */
  direct: Actor;
  /** The same agent, through the proxy, on a client with its default retries. */
  bot: OfficeClient;
  proxy: FaultyProxy;
}

export async function throughProxy(server: TestServer, options?: ClientOptions): Promise<Proxied> {
  const office = await server.office({ settings: { retry_base_s: 0, max_attempts: 2 } });
  const direct = await office.agent("bot");
  const proxy = await startFaultyProxy(server.url);
  onTestFinished(() => proxy.close());
  const bot = createClient({ url: proxy.url, token: direct.token, ...options }).office(office.slug);
  return { office, direct, bot, proxy };
}
