import { useQuery } from "@tanstack/react-query";
import { Download, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { type Changes, HIDDEN_SECRET, isCrewfloorError } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { saveDownload } from "@/lib/dashboard/save-download";
import { ActionButton } from "./action-button";
import { ChangedFiles } from "./changed-files";
import { CodeBlock } from "./code-block";
import { Disclosure } from "./disclosure";
import { lazyComponent } from "./lazy-component";
import { Loading } from "./states";

const DiffFiles = lazyComponent(() => import("./diff-files"), {
  waiting: () => <Loading label="Loading the diff" />,
  failed: ({ diff }) => <CodeBlock code={diff} />,
});

/** The last line of a diff that the runner had to shorten. No line of a real diff starts with a bracket. */
const CUT_NOTE = /\n\[Cut here: [^\n]*\]\n?$/;

interface Props {
  changes: Changes;
  /** Set for a message's changes, since a message in a list holds only the first of its files. */
  messageId?: string;
}

/** The work that came with a message, a handoff or a result: its branch, its files and its unified diff. */
export function Diff({ changes, messageId }: Props): ReactNode {
  const { branch, commit, files, file_count, diff_file_id } = changes;
  const count = file_count ?? files?.length ?? 0;
  const diff = changes.diff?.replace(CUT_NOTE, "");
  const filesInDiff = diff?.match(/^diff --git /gm)?.length;
  const isCut = diff !== changes.diff || (filesInDiff ?? count) < count;
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center justify-between gap-2 empty:hidden">
        {(branch || commit) && (
          <p className="flex min-w-0 items-center gap-1.5 font-mono text-muted text-xs">
            <GitBranch className="size-3.5 shrink-0" />
            {[branch, commit?.slice(0, 10)].filter(Boolean).join(" · ")}
          </p>
        )}
        {diff_file_id && <DownloadPatch fileId={diff_file_id} />}
      </div>
      {count > 0 && (
        <Disclosure summary={`${plural(count, "file")} changed`}>
          <AllFiles changes={changes} messageId={messageId} />
        </Disclosure>
      )}
      {isCut && (
        <Notice>
          This diff is too long to show whole, so only its start is here.
          {diff_file_id ? " Download the patch to read the rest." : branch && " The branch has all of it."}
        </Notice>
      )}
      {diff?.includes(HIDDEN_SECRET) && (
        <Notice>Something that looks like a secret is shown as {HIDDEN_SECRET}. The work itself still holds it.</Notice>
      )}
      {diff && <DiffFiles diff={diff} />}
    </div>
  );
}

function Notice({ children }: { children: ReactNode }): ReactNode {
  return <p className="rounded-lg bg-warn-soft px-2.5 py-1.5 text-warn text-xs">{children}</p>;
}

function DownloadPatch({ fileId }: { fileId: string }): ReactNode {
  const { api } = useOffice();
  const save = (): Promise<void> =>
    saveDownload(api.getFile(fileId)).catch((error: unknown) => {
      throw isCrewfloorError(error) && error.code === "not_found" ? new Error("This patch has been deleted.") : error;
    });
  return (
    <ActionButton icon={Download} run={save}>
      Download patch
    </ActionButton>
  );
}

function AllFiles({ changes, messageId }: { changes: Changes; messageId: string | undefined }): ReactNode {
  const { api, slug } = useOffice();
  // A message never changes, so its key names no resource that events would refresh.
  const whole = useQuery({
    queryKey: [slug, "changedFiles", messageId],
    queryFn: async () => (await api.getMessage(String(messageId))).context?.changes ?? changes,
    enabled: messageId !== undefined && changes.file_count !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const { files = [], file_count = files.length } = whole.data ?? changes;
  if (whole.isLoading) return <Loading label="Loading the files" />;
  return (
    <>
      <ChangedFiles files={files} />
      {file_count > files.length && (
        <p className="pt-1.5 text-muted text-xs">These are the first {files.length.toLocaleString("en")}.</p>
      )}
    </>
  );
}
