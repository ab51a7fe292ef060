"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { JOB_STATUSES } from "@/components/jobs/job-status";
import { ProposalBadge } from "@/components/jobs/proposal-badge";
import { Fetched } from "@/components/page/fetched";
import { PageHeader } from "@/components/page/page-header";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Checkbox, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { ErrorState, Loading } from "@/components/ui/states";
import { type Changes, HIDDEN_SECRET, type Job } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { hasWords } from "@/lib/dashboard/text-search";
import { NARROW, useMediaQuery } from "@/lib/dashboard/use-media-query";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { changedSince } from "./patch-files";
import { ReviewBar } from "./review-bar";
import { useReviewed } from "./review-drafts";
import { ReviewFiles } from "./review-files";
import { ReviewOverview } from "./review-overview";
import { usePatch } from "./use-patch";

/** `total` is unknown while the diff is on its way, or could not be read. */
function headingOf(shown: number, total: number | undefined): string {
  if (total === undefined) return "Changes";
  return shown === total ? `${plural(total, "file")} changed` : `${shown} of ${plural(total, "changed file")}`;
}

export function ReviewPage({ reference }: { reference: string }): ReactNode {
  const query = useQuery(useOffice().queries.job(reference));
  return (
    <Fetched query={query} noun="job">
      {(job) => <Review key={job.id} job={job} />}
    </Fetched>
  );
}

/** The changes that were last sent back: from this browser, or else with anyone's note or comments. */
function useLastReviewed(job: Job): Changes | undefined {
  const { api, queries } = useOffice();
  const reviewed = useReviewed((commits) => commits[job.id]);
  const { data = [] } = useQuery(
    queries.of(
      "jobs",
      ["recent attempts", job.id],
      async () => (await api.listJobAttempts(job.id, { limit: 20 })).data,
    ),
  );
  const earlier = data.filter(({ changes }) => changes && changes.commit !== job.changes?.commit);
  const last =
    earlier.find(({ changes }) => changes?.commit === reviewed) ??
    earlier.find(({ note, comments }) => note || comments.length > 0);
  return last?.changes ?? undefined;
}

function Review({ job }: { job: Job }): ReactNode {
  const { path } = useOffice();
  const canDecide = useCanDecide();
  const narrow = useMediaQuery(NARROW);
  const [split, setSplit] = useUrlState("split");
  const [sinceLast, setSinceLast] = useState(false);
  const [search, setSearch] = useState("");
  const patch = usePatch(job.changes);
  const lastReviewed = useLastReviewed(job);
  const earlier = usePatch(sinceLast ? lastReviewed : undefined);
  const files = useMemo(() => {
    const all = patch.data ?? [];
    const since = sinceLast && lastReviewed && earlier.data ? changedSince(all, earlier.data) : all;
    return since.filter((file) => hasWords(file.path, search));
  }, [patch.data, sinceLast, lastReviewed, earlier.data, search]);
  const hidesSecret = useMemo(() => patch.data?.some(({ text }) => text.includes(HIDDEN_SECRET)), [patch.data]);

  // The page is live, so the work can change under a reader, who must not then approve what they have not seen.
  const work = [job.changes?.commit, job.changes?.diff_file_id, job.changes?.diff].join();
  const [seen, setSeen] = useState(work);
  const changed = job.changes !== null && seen !== work;

  return (
    <div className="flex h-full flex-col">
      <PageHeader
        title={`Job ${job.number}: ${job.title}`}
        back={{ href: `${path}/jobs`, label: "Back to the jobs" }}
        actions={
          <ButtonLink size="sm" variant="ghost" prefetch={false} href={`${path}/jobs?job=${job.id}`}>
            Details
          </ButtonLink>
        }
      >
        <Badge>{JOB_STATUSES[job.status].label}</Badge>
        <ProposalBadge job={job} />
        {job.agent_handle && <span className="truncate text-muted text-xs">{job.agent_handle}</span>}
      </PageHeader>
      <ReviewFiles
        jobId={job.id}
        files={files}
        hasFiles={Boolean(patch.data?.length)}
        view={split && !narrow ? "split" : "unified"}
      >
        <ReviewOverview job={job} />
        {job.changes && (
          <div className="pt-5">
            <Section title={headingOf(files.length, patch.data?.length)}>
              <p className="font-mono text-muted text-xs [overflow-wrap:anywhere]">
                {[job.changes.branch, job.changes.commit?.slice(0, 10)].filter(Boolean).join(" · ")}
              </p>
              <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
                <Input
                  type="search"
                  aria-label="Find a file"
                  placeholder="Find a file"
                  value={search}
                  onChange={({ target }) => setSearch(target.value)}
                  className="sm:w-56"
                />
                {!narrow && (
                  <Checkbox
                    label="Side by side"
                    checked={Boolean(split)}
                    onChange={({ target }) => setSplit(target.checked ? "1" : null)}
                  />
                )}
                {lastReviewed && (
                  <Checkbox
                    label="Since my last review"
                    checked={sinceLast}
                    onChange={({ target }) => setSinceLast(target.checked)}
                  />
                )}
              </div>
              {hidesSecret && (
                <Notice>
                  Something that looks like a secret is shown as {HIDDEN_SECRET}. The commit still holds it.
                </Notice>
              )}
              {patch.isPending && <Loading label="Loading the diff" />}
              {patch.error && <ErrorState error={patch.error} retry={patch.refetch} />}
              {earlier.error && <ErrorState error={earlier.error} retry={earlier.refetch} />}
            </Section>
          </div>
        )}
      </ReviewFiles>
      {canDecide && job.status === "in_review" && !changed && <ReviewBar job={job} />}
      {canDecide && job.status === "in_review" && changed && (
        <div
          role="status"
          className="flex shrink-0 flex-wrap items-center justify-between gap-2 border-t bg-warn-soft px-4 py-3 text-warn md:px-5"
        >
          New work has arrived since you opened this page, and is shown now.
          <Button onClick={() => setSeen(work)}>Review the new work</Button>
        </div>
      )}
    </div>
  );
}
