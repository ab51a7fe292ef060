import { Gauge, Histogram, Registry } from "prom-client";
import type { Metrics } from "./runtime";

export interface MetricSources {
  subscribers(): number;
  signalsUp(): boolean;
}

export function createMetrics({ subscribers, signalsUp }: MetricSources): Metrics {
  const streams = { open: 0 };
  const latency = new Histogram({
    name: "crewfloor_http_request_duration_seconds",
    help: "Time from a request's arrival to the end of its answer.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60],
    registers: [],
  });

  return {
    streams,
    observeRequest: (labels, seconds) => latency.observe(labels, seconds),
    render(queues) {
      const registry = new Registry();
      registry.registerMetric(latency);
      const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
        new Gauge({ name: `crewfloor_${name}`, help, labelNames, registers: [registry] });

      const depth = gauge("queue_depth", "Deliveries that are not settled.", "office", "state");
      const age = gauge("queue_oldest_age_seconds", "How long the oldest claimable delivery has waited.", "office");
      const dead = gauge("dead_letters", "Deliveries that wait for a person to retry or discard them.", "office");
      const backlog = gauge("search_backlog_messages", "Messages newer than the search index, up to 10,000.", "office");
      for (const { office, ...queue } of queues) {
        for (const state of ["queued", "leased", "held"] as const) depth.set({ office, state }, queue[state]);
        age.set({ office }, queue.oldestQueuedS);
        dead.set({ office }, queue.dead);
        backlog.set({ office }, queue.unindexed);
      }
      gauge("open_streams", "Event streams open on this instance.").set(streams.open);
      gauge("subscribers", "Streams and waiting calls on this instance.").set(subscribers());
      gauge("signals_connected", "1 while LISTEN or Redis is connected, or neither is needed.").set(
        Number(signalsUp()),
      );
      gauge("open_handles", "Sockets, timers and files that keep this process busy.").set(
        process.getActiveResourcesInfo().length,
      );
      gauge("resident_memory_bytes", "This process's memory.").set(process.memoryUsage.rss());
      return registry.metrics();
    },
  };
}
