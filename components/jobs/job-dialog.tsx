import type { ReactNode } from "react";
import { clearingEmptied, numberOrAbsent } from "@/components/page/field-text";
import { FormDialog } from "@/components/page/form-dialog";
import { canWork, EnumOptions, MemberOptions } from "@/components/page/options";
import { useDraft } from "@/components/page/use-draft";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { type Job, type JobStatus, Priority } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { JobStatusOptions } from "./job-status";

/** Creates a job or, given one, edits it. */
export function JobDialog({ job, onClose }: { job?: Job; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const { values, changes, text } = useDraft({
    title: job?.title ?? "",
    description: job?.description ?? "",
    branch_name: job?.branch_name ?? "",
    pr_number: String(job?.pr_number ?? ""),
    result: job?.result ?? "",
    agent_id: "",
    priority: "normal" as Priority,
    status: "ready" as JobStatus,
  });
  const hasResult = job !== undefined || !["ready", "processing"].includes(values.status);

  function save(): Promise<Job> {
    const pr_number = numberOrAbsent(changes.pr_number);
    if (job) return api.updateJob(job.id, { ...clearingEmptied(changes, "pr_number"), pr_number });
    return api.createJob({
      ...changes,
      pr_number,
      title: values.title,
      result: hasResult ? changes.result : undefined,
    });
  }

  return (
    <FormDialog
      title={job ? "Edit the job" : "New job"}
      action={job ? "Save" : "Create job"}
      run={save}
      onClose={onClose}
    >
      <Field label="Title">
        <Input required {...text("title")} />
      </Field>
      <Field label="Description" hint="Its owner is sent this, so say what done looks like.">
        <Textarea rows={5} {...text("description")} />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        {!job && (
          <>
            <Field label="Owner" className="col-span-full">
              <Select {...text("agent_id")}>
                <option value="">Nobody yet</option>
                <MemberOptions only={canWork} />
              </Select>
            </Field>
            <Field label="Status">
              <Select {...text("status")}>
                <JobStatusOptions />
              </Select>
            </Field>
            <Field label="Priority">
              <Select {...text("priority")}>
                <EnumOptions of={Priority.options} />
              </Select>
            </Field>
          </>
        )}
        <Field label="Branch">
          <Input placeholder="Optional" {...text("branch_name")} />
        </Field>
        <Field label="Pull request">
          <Input type="number" min={0} placeholder="Number" {...text("pr_number")} />
        </Field>
      </div>
      {hasResult && (
        <Field label="Result">
          <Textarea {...text("result")} />
        </Field>
      )}
    </FormDialog>
  );
}
