"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Fetched } from "@/components/page/fetched";
import { PageColumn } from "@/components/page/panel";
import { CardsSkeleton } from "@/components/page/skeletons";
import { Button } from "@/components/ui/button";
import { lazyComponent } from "@/components/ui/lazy-component";
import { ErrorState } from "@/components/ui/states";
import type { AgentStats, Traffic } from "@/lib/contract";
import { formatCount } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { AgentUsage } from "./agent-usage";
import { CHART_RANGES, type ChartRange, startOfRange } from "./chart-ranges";
import { Figures, reportedCost } from "./figures";

const CHARTS_SKELETON = <CardsSkeleton count={2} className="gap-4 *:h-72.5 lg:grid-cols-2" />;

const TrafficCharts = lazyComponent(() => import("./traffic-charts"), {
  waiting: () => CHARTS_SKELETON,
  failed: () => <ErrorState error={new Error("The charts’ code did not arrive.")} retry={() => location.reload()} />,
});

/** Aggregates cost more than other reads, so they go by the clock and not by events. */
const REFRESH_MS = 15_000;

interface Statistics {
  range: ChartRange;
  buckets: Traffic["data"];
  agents: AgentStats["data"];
}

export function ChartsPage(): ReactNode {
  const { api, slug } = useOffice();
  const [rangeId, setRange] = useUrlState("range");
  const range = CHART_RANGES.find(({ id }) => id === (rangeId ?? "24h")) ?? CHART_RANGES[0];

  async function read(): Promise<Statistics> {
    const since = startOfRange(range, Date.now(), -new Date().getTimezoneOffset()).toISOString();
    const [traffic, agents] = await Promise.all([
      api.getTraffic({ since, bucket_s: range.bucketS }),
      api.getAgentStats({ since }),
    ]);
    return { range, buckets: traffic.data, agents: agents.data };
  }

  const statistics = useQuery({
    queryKey: [slug, "statistics", range.id],
    queryFn: read,
    staleTime: 0,
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });

  return (
    <PageColumn wide>
      <div className="flex flex-col gap-4">
        <fieldset aria-label="Period" className="flex w-fit gap-0.5 rounded-lg bg-sunken p-0.5">
          {CHART_RANGES.map(({ id, label }) => (
            <Button
              key={id}
              size="sm"
              variant="ghost"
              aria-pressed={id === range.id}
              onClick={() => setRange(id)}
              className="aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-card"
            >
              {label}
            </Button>
          ))}
        </fieldset>
        <Fetched
          query={statistics}
          skeleton={
            <>
              <CardsSkeleton count={1} className="*:h-18" />
              {CHARTS_SKELETON}
            </>
          }
        >
          {(loaded) => <Charts {...loaded} />}
        </Fetched>
      </div>
    </PageColumn>
  );
}

function sum<Row>(rows: Row[], of: (row: Row) => number): number {
  return rows.reduce((total, row) => total + of(row), 0);
}

function Charts({ range, buckets, agents }: Statistics): ReactNode {
  return (
    <>
      <Figures
        figures={{
          Messages: formatCount(sum(buckets, (bucket) => bucket.messages)),
          Requests: formatCount(sum(buckets, (bucket) => bucket.requests)),
          Tokens: formatCount(sum(agents, (agent) => agent.input_tokens + agent.output_tokens)),
          Cost: reportedCost(
            sum(agents, (agent) => agent.cost_usd),
            agents.some((agent) => agent.cost_estimated),
          ),
        }}
      />
      <TrafficCharts range={range} buckets={buckets} />
      <AgentUsage agents={agents} />
    </>
  );
}
