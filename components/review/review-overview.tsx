import { useQuery } from "@tanstack/react-query";
import { Download, RotateCw } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { EarlierAttempts } from "@/components/jobs/earlier-attempts";
import { UnsentNote } from "@/components/jobs/job-note";
import { CheckBadge, LandingBadge, VerdictBadge } from "@/components/jobs/progress-badges";
import { JobCost } from "@/components/money/job-cost";
import { JobTranscriptLink } from "@/components/transcript/transcript-link";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import type { AgentReview, Job, JobCheck, JobLanding, PersonReason } from "@/lib/contract";
import { formatDuration, plural } from "@/lib/dashboard/format";
import { useCanDecide, useMembers, useOffice } from "@/lib/dashboard/office-context";
import { saveDownload } from "@/lib/dashboard/save-download";
import { CommentBox } from "./comment-box";
import { useComments } from "./review-drafts";

const REASONS: Record<PersonReason["reason"], string> = {
  protected_path: "It changes a protected path",
  secret: "Its commit adds something that looks like a secret",
  trigger: "An outside event began it, so text that no person here wrote may have steered it",
  left_out: "Its commit leaves out what the agent changed inside a submodule",
};
const OVERLAPS_AT_ONCE = 10;
const LOG_LINES = 40;

/** All that a reviewer reads before the diff. */
export function ReviewOverview({ job }: { job: Job }): ReactNode {
  const { check, agent_review, landing, overlaps } = job;
  const { comments } = useComments(job.id);
  const isEarlier = job.status === "ready" || (job.status === "processing" && !check && !agent_review);
  return (
    <div className="flex max-w-4xl flex-col gap-5 pt-2">
      <h2 className="sr-only">The work</h2>
      {job.waiting_for && <Notice>{job.waiting_for}</Notice>}
      {job.changes?.commit && job.cannot_land && <Notice>It cannot land. {job.cannot_land}</Notice>}
      {job.needs_person.map(({ reason, paths }) => (
        <Notice key={reason}>
          {paths.length > 0 ? `${REASONS[reason]}: ${paths.join(", ")}` : `${REASONS[reason]}.`}
        </Notice>
      ))}
      <UnsentNote job={job} />
      {landing && <Landing landing={landing} />}
      <Section title="Brief">
        <Markdown>{job.description || job.title}</Markdown>
        <AttachmentList files={job.attachments} />
      </Section>
      {job.result && (
        <Section title={isEarlier ? "Earlier answer, which is being reworked" : "Answer"}>
          <Markdown>{job.result}</Markdown>
          <AttachmentList files={job.result_attachments} />
        </Section>
      )}
      {check && <Check job={job} check={check} />}
      {agent_review && <Verdict review={agent_review} />}
      <JobCost job={job} className="text-muted" />
      <JobTranscriptLink jobId={job.id} />
      {overlaps.length > 0 && <Overlaps ids={overlaps} />}
      {comments.length > 0 && (
        <Disclosure summary={`Your ${plural(comments.length, "comment")}, not sent yet`}>
          {comments.map((comment) => (
            <div key={`${comment.path} ${comment.side} ${comment.line}`} className="pb-2">
              <p className="font-mono text-muted text-xs [overflow-wrap:anywhere]">{`${comment.path}, line ${comment.line}`}</p>
              <CommentBox jobId={job.id} comment={comment} />
            </div>
          ))}
        </Disclosure>
      )}
      <EarlierAttempts job={job} showsResult />
    </div>
  );
}

function Overlaps({ ids }: { ids: string[] }): ReactNode {
  const [shown, setShown] = useState(OVERLAPS_AT_ONCE);
  return (
    <Section title={`${plural(ids.length, "other open job")} with the same files`}>
      {ids.slice(0, shown).map((id) => (
        <Overlap key={id} id={id} />
      ))}
      {ids.length > shown && (
        <Button size="sm" className="self-start" onClick={() => setShown(shown + OVERLAPS_AT_ONCE)}>
          Show more jobs
        </Button>
      )}
    </Section>
  );
}

function Landing({ landing }: { landing: JobLanding }): ReactNode {
  const approver = useMembers().find(({ id }) => id === landing.approved_by);
  const by = landing.approved_by
    ? `by ${approver?.name ?? "a former member"}`
    : "by its check, as the team file allows";
  return (
    <Section title="Landing">
      <p className="flex flex-wrap items-center gap-2 text-muted">
        <LandingBadge landing={landing} />
        Approved {by}.{landing.landed_commit && ` It is commit ${landing.landed_commit.slice(0, 10)}.`}
      </p>
      {landing.detail && <p className="whitespace-pre-wrap [overflow-wrap:anywhere]">{landing.detail}</p>}
    </Section>
  );
}

function Check({ job, check }: { job: Job; check: JobCheck }): ReactNode {
  const { api } = useOffice();
  const canRecheck = useCanDecide() && job.status === "in_review" && check.state === "failed";
  const log = check.output && <CodeBlock code={check.output.split("\n").slice(-LOG_LINES).join("\n")} />;
  const { log_file_id } = check;
  return (
    <Section title="Check">
      <div className="flex flex-wrap items-center gap-2 text-muted">
        <CheckBadge check={check} />
        {check.duration_ms !== null && <span>in {formatDuration(check.duration_ms)}</span>}
        {job.fix_rounds > 0 && <span>after {plural(job.fix_rounds, "round")} of fixes</span>}
        {log_file_id && (
          <ActionButton variant="ghost" icon={Download} run={() => saveDownload(api.getFile(log_file_id))}>
            Whole log
          </ActionButton>
        )}
        {canRecheck && (
          <ActionButton icon={RotateCw} run={() => api.recheckJob(job.id)}>
            Run it again
          </ActionButton>
        )}
      </div>
      {log && (check.failure ? log : <Disclosure summary="The end of the log">{log}</Disclosure>)}
    </Section>
  );
}

function Verdict({ review }: { review: AgentReview }): ReactNode {
  const { api, queries } = useOffice();
  const { data } = useQuery(
    queries.of("jobs", ["review", review.request_id], () => api.getResponse(review.request_id)),
  );
  return (
    <Section title="An agent’s review, which approves nothing">
      <div className="flex">
        <VerdictBadge review={review} />
      </div>
      {data?.response && <Markdown className="border-l-2 pl-3">{data.response.content}</Markdown>}
      <AttachmentList files={data?.response?.attachments} />
    </Section>
  );
}

function Overlap({ id }: { id: string }): ReactNode {
  const { path, queries } = useOffice();
  const { data: job } = useQuery(queries.job(id));
  return (
    job && (
      <Link href={`${path}/jobs/${job.number}`} prefetch={false} className="min-h-6 w-fit text-accent underline">
        Job {job.number}: {job.title}
      </Link>
    )
  );
}
