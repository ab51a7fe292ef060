import { until } from "@/test/services/daemon";
import { startPgBouncer } from "@/test/services/pgbouncer";
import { query } from "@/test/services/postgres";
import { startRedis } from "@/test/services/redis";
import { startSilentProxy } from "@/test/services/silent-proxy";
import { expect, startServer } from "../fixtures";
import { ADMIN_TOKEN, askAcross, test, untilSignalsAre } from "./rig/cluster";
import { type Load, startLoad } from "./rig/load";

/** `npm run soak` sets it, for 100 faults in all. */
const SOAK = Boolean(process.env.SOAK);
if (SOAK) test.setTimeout(3_600_000);

/** Causes a fault under load, once or, in a soak, `times` times. Then nothing may be lost, doubled or out of order. */
async function endure(load: Load, times: number, fault: (round: number) => Promise<void>): Promise<void> {
  const rounds = SOAK ? times : 1;
  try {
    for (let round = 0; round < rounds; round++) {
      // An uneven count, so that faults meet the writers at different steps.
      await load.progress(20 + ((round * 7) % 13));
      await fault(round);
    }
    await load.progress(20);
    const messages = await load.verify();
    if (SOAK) console.log(`${rounds} faults, ${messages} messages: none lost, none doubled, no gap in the stream.`);
  } finally {
    load.abandon();
  }
}

test("kill -9 of a server on the embedded database loses nothing", async ({ afterwards }) => {
  const server = await startServer();
  afterwards(server.stop);
  await endure(await startLoad(server.url, server.adminToken), 10, () => server.restart("SIGKILL"));
});

test("kill -9 of either instance on Postgres loses nothing", async ({ startCluster }) => {
  const { instances, url } = await startCluster();
  await endure(await startLoad(url, ADMIN_TOKEN), 10, (round) => instances[round % 2].restart("SIGKILL"));
});

test("an immediate stop of Postgres gives 503, loses nothing, and needs no restart", async ({
  startCluster,
  postgres,
}) => {
  const cluster = await startCluster();
  await endure(await startLoad(cluster.url, ADMIN_TOKEN), 20, async () => {
    await postgres.crash();
    for (const { url } of cluster.instances) {
      const away = await fetch(`${url}/api/offices`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
      expect([away.status, away.headers.get("retry-after"), (await away.json()).error.code]).toEqual([
        503,
        "1",
        "unavailable",
      ]);
      expect([(await fetch(`${url}/api/health`)).status, (await fetch(`${url}/api/health/live`)).status]).toEqual([
        503, 200,
      ]);
    }
    await postgres.start();
    await untilSignalsAre(true, cluster);
  });
});

test("a LISTEN connection dropped in silence is covered, noticed and replaced", async ({
  startCluster,
  databaseUrl,
  afterwards,
}) => {
  const proxy = await startSilentProxy(databaseUrl);
  afterwards(proxy.close);
  const cluster = await startCluster({ CREWFLOOR_LISTEN_URL: proxy.url });
  await untilSignalsAre(true, cluster);
  await endure(await startLoad(cluster.url, ADMIN_TOKEN), 20, async () => {
    const before = proxy.connections();
    proxy.dropSilently();
    expect(await askAcross(cluster)).toBe("yes");
    await until("both have connected again", () => proxy.connections() >= before + 2);
    await untilSignalsAre(true, cluster);
  });
});

test("Redis stopping is covered, and its return is noticed", async ({ startCluster, afterwards }) => {
  const redis = await startRedis();
  afterwards(redis.close);
  const cluster = await startCluster({ REDIS_URL: redis.url });
  await untilSignalsAre(true, cluster);
  await endure(await startLoad(cluster.url, ADMIN_TOKEN), 20, async () => {
    await redis.close();
    await untilSignalsAre(false, cluster);
    expect(await askAcross(cluster)).toBe("yes");
    await redis.start();
    await untilSignalsAre(true, cluster);
  });
});

test("a rolling restart behind nginx loses nothing", async ({ startCluster }) => {
  const { instances, url } = await startCluster();
  const load = await startLoad(url, ADMIN_TOKEN);
  await endure(load, 20, async () => {
    for (const instance of instances) {
      expect((await instance.stop()).code).toBe(0);
      await load.progress(5);
      await instance.start();
    }
  });
});

test("two instances that start together behind a transaction pooler work as one", async ({
  startCluster,
  databaseUrl,
  afterwards,
}) => {
  const pooler = await startPgBouncer(databaseUrl);
  afterwards(pooler.close);
  const cluster = await startCluster({ DATABASE_URL: pooler.url });
  expect(await query(databaseUrl, "select slug from crewfloor.offices")).toEqual([{ slug: "main" }]);

  const load = await startLoad(cluster.url, ADMIN_TOKEN);
  afterwards(load.abandon);
  expect(await askAcross(cluster)).toBe("yes");
  await load.progress(20);
  await load.verify();
  await cluster.instances[0].process().waitFor(/LISTEN hears nothing.*CREWFLOOR_LISTEN_URL/);
});
