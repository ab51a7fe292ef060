import { GitBranch } from "lucide-react";
import { type ReactNode, Suspense } from "react";
import type { Changes } from "@/lib/contract";
import { CodeBlock } from "./code-block";
import { lazyOr } from "./lazy-or";
import { Loading } from "./states";

const DiffFiles = lazyOr(
  () => import("./diff-files"),
  ({ diff }) => <CodeBlock code={diff} />,
);

/** The work that came with a message, a handoff or a result: its branch, its commit and its unified diff. */
export function Diff({ changes: { branch, commit, diff } }: { changes: Changes }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {(branch || commit) && (
        <p className="flex items-center gap-1.5 font-mono text-muted text-xs">
          <GitBranch className="size-3.5 shrink-0" />
          {[branch, commit?.slice(0, 10)].filter(Boolean).join(" · ")}
        </p>
      )}
      {diff && (
        <Suspense fallback={<Loading label="Loading the diff" />}>
          <DiffFiles diff={diff} />
        </Suspense>
      )}
    </div>
  );
}
