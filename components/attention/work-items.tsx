import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { MessageBody } from "@/components/chat/message-body";
import { HandoffSummary } from "@/components/handoffs/handoff-summary";
import { CloseJobButton } from "@/components/jobs/close-job-button";
import { isForLanding, ProgressBadges } from "@/components/jobs/progress-badges";
import { ProposalBadge } from "@/components/jobs/proposal-badge";
import { SendBackDialog, SendBackLabel } from "@/components/jobs/send-back-dialog";
import { PriorityBadge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Diff } from "@/components/ui/diff";
import { Disclosure } from "@/components/ui/disclosure";
import { FormError } from "@/components/ui/field";
import { excerpt } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { AnswerForm } from "./answer-form";
import { ApprovalButtons } from "./approval-buttons";
import { HostRequest } from "./host-request";
import { Decisions, ItemTitle, ThreadButton } from "./item-parts";
import { BulkOffer } from "./selection";
import { type ItemProps, useSubject } from "./use-subject";

export function HandoffItem({ item }: ItemProps): ReactNode {
  const { api, queries } = useOffice();
  const handoff = useQuery(queries.pendingHandoffs).data?.find(({ id }) => id === item.id);
  if (!handoff) return <ItemTitle>{item.title}</ItemTitle>;
  return (
    <>
      <HandoffSummary handoff={handoff} />
      <Decisions>
        <BulkOffer
          label="Accept"
          affects="The job goes to the one it was offered to."
          run={() => api.acceptHandoff(item.id)}
        />
      </Decisions>
    </>
  );
}

/** Nothing can be allowed before the whole of what is asked is on the screen. */
export function ApprovalItem({ item }: ItemProps): ReactNode {
  const { api } = useOffice();
  const { data: approval, error } = useSubject(item, api.getApproval);
  return (
    <>
      {approval?.host ? <HostRequest approval={approval} /> : <ItemTitle>{approval?.title ?? item.title}</ItemTitle>}
      <FormError error={error} />
      {approval?.detail && <CodeBlock code={approval.detail} />}
      {approval && (
        <Decisions>
          <ApprovalButtons approval={approval} />
        </Decisions>
      )}
    </>
  );
}

export function QuestionItem({ item }: ItemProps): ReactNode {
  const { api, me } = useOffice();
  const { data: question } = useSubject(item, api.getMessage);
  if (!question) return <ItemTitle>{item.title}</ItemTitle>;
  return (
    <>
      <MessageBody message={question} />
      <Decisions more={<ThreadButton messageId={item.id} />}>
        {question.to_agent_id === me.id ? (
          <AnswerForm questionId={item.id} />
        ) : (
          <p className="min-w-0 flex-1 self-center text-muted text-xs">Only {question.to_handle} can answer this.</p>
        )}
      </Decisions>
    </>
  );
}

export function ReviewItem({ item }: ItemProps): ReactNode {
  const { api, path, queries } = useOffice();
  const { data: job } = useQuery(queries.job(item.id));
  const [returning, setReturning] = useState(false);
  const open = (
    <ButtonLink size="sm" variant="ghost" prefetch={false} href={`${path}/jobs/${item.id}`}>
      Open the job
    </ButtonLink>
  );
  if (job && isForLanding(job)) {
    return (
      <>
        <ItemTitle>{job.title}</ItemTitle>
        <div className="flex flex-wrap gap-1 empty:hidden">
          {job.priority !== "normal" && <PriorityBadge priority={job.priority} />}
          <ProposalBadge job={job} />
          <ProgressBadges job={job} />
        </div>
        <p className="line-clamp-3 text-muted [overflow-wrap:anywhere]">
          {job.landing?.detail ?? excerpt(job.result ?? "", 240)}
        </p>
        <div className="flex">
          <ButtonLink size="sm" variant="primary" prefetch={false} href={`${path}/jobs/${job.number}`}>
            {job.landing ? "Open the job" : "Review"}
          </ButtonLink>
        </div>
      </>
    );
  }
  return (
    <>
      <ItemTitle>{job?.title ?? item.title}</ItemTitle>
      {job && (
        <div className="flex flex-wrap gap-1 empty:hidden">
          {job.priority !== "normal" && <PriorityBadge priority={job.priority} />}
          <ProposalBadge job={job} />
        </div>
      )}
      {job?.result && <p className="line-clamp-3 text-muted">{excerpt(job.result, 240)}</p>}
      <AttachmentList files={job?.result_attachments} />
      {job?.changes && (
        <Disclosure summary="Changes">
          <Diff changes={job.changes} />
        </Disclosure>
      )}
      <Decisions more={open}>
        {job && <CloseJobButton job={job} />}
        {job?.status === "in_review" && (job.proposed_status ?? "done") === "done" && (
          <BulkOffer
            label="Mark done"
            affects="The job is closed as done, and nothing is landed. It can be reopened."
            run={() => api.updateJob(job.id, { status: "done", expected_version: job.version })}
          />
        )}
        <Button size="sm" disabled={!job} onClick={() => setReturning(true)}>
          {job ? <SendBackLabel job={job} /> : "Send back"}
        </Button>
      </Decisions>
      {returning && job && <SendBackDialog job={job} onClose={() => setReturning(false)} />}
    </>
  );
}
