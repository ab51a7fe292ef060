import { Check, GitMerge, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { CLOSINGS } from "@/components/jobs/close-job-button";
import { noteOnJob } from "@/components/jobs/job-note";
import { useAbleOwner } from "@/components/jobs/owner-options";
import { SendBackDialog } from "@/components/jobs/send-back-dialog";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Input } from "@/components/ui/field";
import type { Job } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { useKept } from "@/lib/dashboard/use-kept";
import { markReviewed, useComments } from "./review-drafts";

/** The decisions on a job in review. The next job that waits follows each. */
export function ReviewBar({ job }: { job: Job }): ReactNode {
  const { api, path } = useOffice();
  const router = useRouter();
  const [typed, setNote] = useKept(noteOnJob(job), "");
  const draft = useComments(job.id);
  const owner = useAbleOwner(job);
  const [reassigning, setReassigning] = useState(false);
  const [confirming, setConfirming] = useState(false);
  const { id, version: expected_version, landing } = job;
  const commit = job.changes?.commit;
  const note = typed.trim() || undefined;
  const comments = draft.comments.filter(({ body }) => body.trim());

  async function decide(decision: Promise<Job>, said: string, forgetSent?: () => void): Promise<void> {
    await decision;
    forgetSent?.();
    markReviewed(id, commit);
    toast.success(`Job ${job.number} ${said}.`);
    const next = (await api.listAttention({ kind: "review", order: "asc", limit: 2 })).data.find(
      (item) => item.id !== id,
    );
    if (next) router.push(`${path}/jobs/${next.id}`);
  }

  const status = job.proposed_status ?? "done";
  const close = (): Promise<void> =>
    decide(api.updateJob(id, { status, note, expected_version }), `is ${status}`, () => setNote(""));
  const sendBack = (): Promise<void> =>
    decide(api.sendBackJob(id, { note, comments, expected_version }), "was sent back", () => {
      setNote("");
      draft.clearComments();
    });
  const approved = landing && landing.state !== "failed";
  const landable = commit && !job.cannot_land;

  return (
    <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t bg-surface px-4 py-3 md:px-5 max-sm:[&_svg]:hidden">
      {approved ? (
        <ActionButton size="md" icon={Undo2} run={() => api.withdrawLanding(id)}>
          Withdraw the approval
        </ActionButton>
      ) : (
        <>
          <Input
            aria-label="Note with your decision"
            placeholder="Add a note (optional)"
            value={typed}
            onChange={({ target }) => setNote(target.value)}
            className="sm:w-auto sm:flex-1"
          />
          {landable && status === "done" ? (
            <Button variant="ghost" onClick={() => setConfirming(true)}>
              Mark done
            </Button>
          ) : (
            <ActionButton
              size="md"
              variant={commit || status !== "done" ? "secondary" : "primary"}
              icon={status === "done" ? Check : undefined}
              run={close}
            >
              {CLOSINGS[status].label}
            </ActionButton>
          )}
          {owner ? (
            <ActionButton size="md" icon={Undo2} run={sendBack}>
              Send back{comments.length > 0 && ` with ${plural(comments.length, "comment")}`}
            </ActionButton>
          ) : (
            <Button icon={Undo2} onClick={() => setReassigning(true)}>
              Reassign
            </Button>
          )}
          {landable && (
            <ActionButton
              size="md"
              variant="primary"
              icon={GitMerge}
              run={() =>
                decide(api.landJob(id, { commit, note, expected_version }), "is queued to land", () => setNote(""))
              }
            >
              Land
            </ActionButton>
          )}
        </>
      )}
      {reassigning && <SendBackDialog job={job} onClose={() => setReassigning(false)} />}
      {confirming && (
        <ConfirmDialog
          title="Mark it done without landing?"
          action="Mark done"
          run={close}
          onClose={() => setConfirming(false)}
        >
          Nothing is merged, and its work stays on its branch. Do this if you have merged it by hand.
        </ConfirmDialog>
      )}
    </div>
  );
}
