import { until } from "@/test/services/daemon";
import { startNginx } from "@/test/services/nginx";
import { createDatabase, type Postgres, startPostgres } from "@/test/services/postgres";
import { type BuiltServer, test as base, startServer } from "../../fixtures";

export const ADMIN_TOKEN = "the-admin-token-of-every-instance";

export interface Cluster {
  instances: [BuiltServer, BuiltServer];
  /** Of the nginx in front of both. */
  url: string;
}

interface Fixtures {
  /** Registers what to do after the test, last first. */
  afterwards(step: () => unknown): void;
  databaseUrl: string;
  /** Starts two instances at the same moment, each with a data directory of its own, behind nginx. */
  startCluster(env?: Record<string, string>): Promise<Cluster>;
}

export const test = base.extend<Fixtures & { postgres: Postgres }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  async afterwards({}, use) {
    const steps: (() => unknown)[] = [];
    await use((step) => void steps.unshift(step));
    for (const step of steps) await step();
  },

  async postgres({ afterwards }, use) {
    const postgres = await startPostgres();
    afterwards(postgres.close);
    await use(postgres);
  },

  databaseUrl: async ({ postgres }, use) => use(await createDatabase(postgres.url)),

  async startCluster({ databaseUrl, afterwards }, use) {
    await use(async (more) => {
      const env = { DATABASE_URL: databaseUrl, CREWFLOOR_ADMIN_TOKEN: ADMIN_TOKEN, ...more };
      const instances = await Promise.all([startServer({ env }), startServer({ env })]);
      for (const instance of instances) afterwards(instance.stop);
      const nginx = await startNginx(instances.map(({ url }) => url));
      afterwards(nginx.close);
      return { instances, url: nginx.url };
    });
  },
});

export async function metric(server: BuiltServer, name: string): Promise<number> {
  const text = await (await server.client.getMetrics()).text();
  return Number(new RegExp(`^crewfloor_${name} (\\S+)$`, "m").exec(text)?.[1]);
}

export async function untilSignalsAre(connected: boolean, { instances }: Cluster): Promise<void> {
  for (const instance of instances) {
    const now = (): Promise<number> => metric(instance, "signals_connected").catch(() => Number.NaN);
    await until(`signals are ${connected ? "up" : "down"}`, async () => (await now()) === Number(connected));
  }
}

/** Asks on one instance and answers on the other, in an office where nothing else could wake either wait. */
export async function askAcross({ instances: [here, there] }: Cluster): Promise<string | undefined> {
  const { slug } = await here.client.createOffice({ name: `Quiet ${crypto.randomUUID().slice(0, 8)}` });
  const { token } = await here.client.office(slug).createAgent({ handle: "oracle" });
  const oracle = there.as(token).office(slug);
  const claiming = oracle.claimInbox("me", { wait_s: 55 });
  const asking = here.client
    .office(slug)
    .sendMessage({ to: "oracle", message_type: "question", content: "?", wait_s: 55 });
  for (const { message } of (await claiming).data) await oracle.reply(message.id, { content: "yes" });
  return (await asking).response?.content;
}
