"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { MemberFilter } from "@/components/page/member-filter";
import { PageHeader } from "@/components/page/page-header";
import { Button } from "@/components/ui/button";
import { useCanDecide } from "@/lib/dashboard/office-context";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { JobBoard } from "./job-board";
import { JobDialog } from "./job-dialog";
import { JobDrawer } from "./job-drawer";

export function JobsPage(): ReactNode {
  const canDecide = useCanDecide();
  const [owner, setOwner] = useUrlState("owner");
  const [opened, setOpened] = useUrlState("job");
  const [creating, setCreating] = useUrlState("new");
  const create = canDecide && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating("1")}>
      New job
    </Button>
  );
  return (
    <div className="flex flex-col md:h-full">
      <PageHeader title="Jobs" actions={create}>
        <MemberFilter label="Show the jobs of" anyone="Every owner" value={owner} onChange={setOwner} />
      </PageHeader>
      <JobBoard owner={owner} onOpen={setOpened} />
      {opened && <JobDrawer id={opened} onClose={() => setOpened(null)} />}
      {creating && canDecide && <JobDialog onClose={() => setCreating(null)} />}
    </div>
  );
}
