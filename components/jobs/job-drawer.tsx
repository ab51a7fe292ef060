import { useQuery } from "@tanstack/react-query";
import { ArrowRightLeft, ChartNoAxesGantt, Eye, GitBranch, GitPullRequest, Pencil, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { JobCost } from "@/components/money/job-cost";
import { Fetched } from "@/components/page/fetched";
import { JobTranscriptLink } from "@/components/transcript/transcript-link";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Drawer } from "@/components/ui/dialog";
import { Diff } from "@/components/ui/diff";
import { Markdown } from "@/components/ui/markdown";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { type Job, OPEN_JOB_STATUSES } from "@/lib/contract";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { poolAgent } from "@/lib/dashboard/pool-words";
import { EarlierAttempts } from "./earlier-attempts";
import { HandOffDialog } from "./hand-off-dialog";
import { HandoffTrail } from "./handoff-trail";
import { JobDependencies } from "./job-dependencies";
import { JobDialog } from "./job-dialog";
import { UnsentNote } from "./job-note";
import { JobProperties } from "./job-properties";
import { JobStatusIcon } from "./job-status";
import { OwnerHoldup } from "./owner-holdup";
import { useAbleOwner } from "./owner-options";
import { PlanLink, useIsAwaited } from "./plan/plan-link";
import { isForLanding, ProgressBadges } from "./progress-badges";
import { ProposalBadge } from "./proposal-badge";
import { ReviewButtons } from "./review-buttons";
import { SendBackDialog } from "./send-back-dialog";
import { WaitBadge } from "./wait-badge";

export function JobDrawer({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const query = useQuery(useOffice().queries.job(id));
  const canDecide = useCanDecide();
  const job = query.data;
  return (
    <Drawer
      wide
      title={job?.title ?? "Job"}
      lead={job && <JobStatusIcon status={job.status} className="mt-1.5" />}
      footer={job && canDecide && <JobActions job={job} />}
      onClose={onClose}
    >
      <Fetched query={query} noun="job">
        {(job) => <JobBody job={job} />}
      </Fetched>
    </Drawer>
  );
}

function JobBody({ job }: { job: Job }): ReactNode {
  const { path } = useOffice();
  const awaited = useIsAwaited(job);
  const showsResult = job.status !== "ready" && (job.status !== "processing" || Boolean(job.check ?? job.agent_review));
  return (
    <div className="flex flex-col gap-6">
      <div className="flex flex-col gap-3">
        <JobProperties job={job} />
        <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
          <span>
            Job {job.number}, created <Time at={job.created_at} />
          </span>
          <JobCost job={job} />
          <WaitBadge job={job} />
          <OwnerHoldup job={job} />
          {job.pool && job.agent_id && <Badge icon={Users}>For any {poolAgent(job.pool)}</Badge>}
          <ProposalBadge job={job} />
          <ProgressBadges job={job} />
          {job.branch_name && (
            <Badge icon={GitBranch} className="max-w-56">
              {job.branch_name}
            </Badge>
          )}
          {job.pr_number !== null && <Badge icon={GitPullRequest}>#{job.pr_number}</Badge>}
          <PlanLink job={job} awaited={awaited} />
          <JobTranscriptLink jobId={job.id} />
          {job.request_id && (
            <ButtonLink
              href={`${path}/history/threads/${job.request_id}`}
              size="sm"
              variant="ghost"
              icon={ChartNoAxesGantt}
              className="max-sm:-ml-2.5 sm:-mr-2 sm:ml-auto"
            >
              Follow the work
            </ButtonLink>
          )}
        </div>
      </div>
      {job.waiting_for && <p className="text-warn">{job.waiting_for}</p>}
      <UnsentNote job={job} />
      {(job.description || job.attachments.length > 0) && (
        <Section title="Description">
          {job.description && <Markdown>{job.description}</Markdown>}
          <AttachmentList files={job.attachments} />
        </Section>
      )}
      <JobDependencies job={job} />
      {job.note && (
        <Section title="Reviewer’s note">
          <Markdown className="border-warn border-l-2 pl-3">{job.note}</Markdown>
        </Section>
      )}
      {showsResult && (job.result || job.changes) && (
        <Section title="Result">
          {job.result && <Markdown className="mb-1">{job.result}</Markdown>}
          <AttachmentList files={job.result_attachments} />
          {job.changes && <Diff changes={job.changes} />}
        </Section>
      )}
      <EarlierAttempts job={job} showsResult={showsResult} />
      <HandoffTrail job={job} />
    </div>
  );
}

function JobActions({ job }: { job: Job }): ReactNode {
  const { path, queries } = useOffice();
  const [dialog, setDialog] = useState<"edit" | "handOff" | "sendBack" | null>(null);
  const owner = useAbleOwner(job);
  const close = (): void => setDialog(null);
  const offered = useQuery(queries.pendingHandoffs).data?.some(({ job_id }) => job_id === job.id);
  return (
    <>
      <div className="mr-auto -ml-2 flex max-sm:[&_svg]:hidden">
        <Button variant="ghost" icon={Pencil} onClick={() => setDialog("edit")}>
          Edit
        </Button>
        {owner && !offered && OPEN_JOB_STATUSES.includes(job.status) && (
          <Button variant="ghost" icon={ArrowRightLeft} onClick={() => setDialog("handOff")}>
            Hand off
          </Button>
        )}
      </div>
      {job.status === "in_review" && !isForLanding(job) && (
        <ReviewButtons job={job} onSendBack={() => setDialog("sendBack")} />
      )}
      {isForLanding(job) && (
        <ButtonLink variant="primary" icon={Eye} href={`${path}/jobs/${job.number}`}>
          Review
        </ButtonLink>
      )}
      {/* These outlast their buttons, so that whoever decides second is told who was first. */}
      {dialog === "sendBack" && <SendBackDialog job={job} onClose={close} />}
      {dialog === "edit" && <JobDialog job={job} onClose={close} />}
      {dialog === "handOff" && <HandOffDialog job={job} onClose={close} />}
    </>
  );
}
