"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { canWork, MemberOptions } from "@/components/page/options";
import { PageHeader } from "@/components/page/page-header";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { JobStatus } from "@/lib/contract";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { JobColumn } from "./job-column";
import { JobDialog } from "./job-dialog";
import { JobDrawer } from "./job-drawer";

/** Cards draw their trails from this many of the latest handoffs. A job's drawer reads all of its own. */
const RECENT_HANDOFFS = 200;

export function JobsPage(): ReactNode {
  const { api, queries } = useOffice();
  const canDecide = useCanDecide();
  const [owner, setOwner] = useUrlState("owner");
  const [opened, setOpened] = useUrlState("job");
  const [creating, setCreating] = useUrlState("new");
  const handoffs = useQuery(queries.of("handoffs", ["recent"], () => api.listHandoffs({ limit: RECENT_HANDOFFS })));
  const create = canDecide && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating("1")}>
      New job
    </Button>
  );
  return (
    <div className="flex flex-col md:h-full">
      <PageHeader title="Jobs" actions={create}>
        <Select
          aria-label="Show the jobs of"
          className="h-7 w-40 text-xs max-md:w-full"
          value={owner ?? ""}
          onChange={({ target }) => setOwner(target.value)}
        >
          <option value="">Every owner</option>
          <MemberOptions only={canWork} />
        </Select>
      </PageHeader>
      <section
        aria-label="Board"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
        tabIndex={0}
        className="relative flex min-h-0 flex-1 gap-3 p-4 -outline-offset-2 max-md:flex-col md:overflow-x-auto md:px-5"
      >
        {JobStatus.options.map((status) => (
          <JobColumn
            key={status}
            status={status}
            owner={owner}
            handoffs={handoffs.data?.data ?? []}
            onOpen={setOpened}
          />
        ))}
      </section>
      {opened && <JobDrawer id={opened} onClose={() => setOpened(null)} />}
      {creating && canDecide && <JobDialog onClose={() => setCreating(null)} />}
    </div>
  );
}
