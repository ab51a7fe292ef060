"use client";

import { useQuery } from "@tanstack/react-query";
import { List, Workflow } from "lucide-react";
import { useParams } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { Fetched } from "@/components/page/fetched";
import { PageHeader } from "@/components/page/page-header";
import { useFind } from "@/components/page/use-find";
import { Button } from "@/components/ui/button";
import { lazyComponent } from "@/components/ui/lazy-component";
import { Loading } from "@/components/ui/states";
import { type Job, LIMITS } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { allOf } from "@/lib/dashboard/queries";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { JobDrawer } from "../job-drawer";
import { JOB_STATUSES } from "../job-status";
import { PlanList } from "./plan-list";
import { PlanProgress } from "./plan-progress";
import { canBeDrawn, directLinks, stepsOf } from "./plan-steps";

const PlanGraph = lazyComponent(() => import("./plan-graph"), {
  waiting: () => <Loading />,
  failed: (props) => <PlanList {...props} />,
});

/** A job's plan: the jobs of its batch, and all that dependencies tie to them. */
export function PlanPage(): ReactNode {
  const { api, path, queries } = useOffice();
  const { id } = useParams<{ id: string }>();
  const [opened, setOpened] = useUrlState("job");
  const read = (): Promise<Job[]> => allOf(api.listJobs({ linked_to: id, order: "asc", limit: LIMITS.page }));
  const query = useQuery(queries.of("jobs", ["plan", id], read));
  const own = query.data?.find((job) => job.id === id || String(job.number) === id);
  return (
    <div className="flex h-full flex-col">
      <PageHeader
        title={own ? `The plan of job ${own.number}` : "Plan"}
        back={{ href: `${path}/jobs`, label: "Back to the board" }}
      />
      <Fetched query={query} noun="job">
        {(jobs) => <Plan jobs={jobs} onOpen={setOpened} />}
      </Fetched>
      {opened && <JobDrawer key={opened} id={opened} onClose={() => setOpened(null)} />}
    </div>
  );
}

function Plan({ jobs, onOpen }: { jobs: Job[]; onOpen(jobId: string): void }): ReactNode {
  const steps = useMemo(() => stepsOf(jobs), [jobs]);
  const links = useMemo(() => directLinks(steps), [steps]);
  // A phone has room for one column of the graph, so it starts with the list.
  const [wantsGraph, setWantsGraph] = useState(() => matchMedia("(min-width: 48rem)").matches);
  const { found, box } = useFind(jobs, {
    noun: "job",
    textOf: ({ number, title, agent_handle, status }) => [
      `#${number}`,
      title,
      agent_handle,
      JOB_STATUSES[status].label,
    ],
  });
  const drawable = canBeDrawn(links);
  const View = wantsGraph && drawable ? PlanGraph : PlanList;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-5 gap-y-2 border-b px-4 py-2.5 md:px-5">
        <PlanProgress jobs={jobs} />
        {box && <div className="min-w-0 grow basis-48 md:max-w-80">{box}</div>}
        {drawable ? (
          <Button icon={wantsGraph ? List : Workflow} onClick={() => setWantsGraph(!wantsGraph)}>
            {wantsGraph ? "Show as a list" : "Show as a graph"}
          </Button>
        ) : (
          <p className="text-muted text-xs">It has too many lines to draw.</p>
        )}
      </div>
      <View {...{ steps, links, found, onOpen }} />
    </>
  );
}
