import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ViewType } from "react-diff-view";
import { FileDiff } from "./file-diff";
import { FileTree } from "./file-tree";
import type { PatchFile } from "./patch-files";

interface Props {
  jobId: string;
  files: PatchFile[];
  /** The tree keeps its place while a filter leaves no file in it. */
  hasFiles: boolean;
  view: ViewType;
  /** What is read before the first file, in the same scrolling column. */
  children: ReactNode;
}

function estimatedHeight(file: PatchFile | undefined): number {
  const { additions, deletions } = file?.listed ?? {};
  return file ? 100 + 24 * Math.min((additions ?? 0) + (deletions ?? 0) + 3, 200) : 600;
}

/** The tree beside every file's diff. Only the files in sight are drawn, and `j` and `k` move between them. */
export function ReviewFiles({ jobId, files, hasFiles, view, children }: Props): ReactNode {
  const box = useRef<HTMLElement>(null);
  const [picked, setPicked] = useState<number | null>(null);
  const list = useVirtualizer({
    count: files.length + 1,
    getScrollElement: () => box.current,
    estimateSize: (index) => estimatedHeight(files[index - 1]),
    getItemKey: (index) => files[index - 1]?.path ?? "",
    overscan: 2,
  });
  // The last files never reach the top, so a pick stands until the person scrolls.
  const current = picked ?? (list.getVirtualItemForOffset((list.scrollOffset ?? 0) + 40)?.index ?? 0) - 1;

  function pick(index: number): void {
    const within = Math.max(-1, Math.min(files.length - 1, index));
    setPicked(within);
    list.scrollToIndex(within + 1, { align: "start" });
  }

  useEffect(() => {
    function onKey({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
      if (ctrlKey || metaKey || altKey || (target as Element).closest("input, textarea, select, [role=dialog]")) return;
      if (key === "j" || key === "k") pick(current + (key === "j" ? 1 : -1));
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div className="flex min-h-0 flex-1">
      {hasFiles && (
        <div className="flex w-64 shrink-0 flex-col border-r py-2 max-lg:hidden">
          <FileTree files={files} current={current} onPick={pick} />
          <p className="px-4 pt-2 text-2xs text-muted">Press j and k to move between files.</p>
        </div>
      )}
      <section
        ref={box}
        aria-label="The work"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
        tabIndex={0}
        onWheel={() => setPicked(null)}
        onPointerDown={() => setPicked(null)}
        className="min-w-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const file = files[index - 1];
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                style={{ top: start }}
                className="absolute inset-x-0 px-4 py-2 md:px-5"
              >
                {file ? <FileDiff jobId={jobId} file={file} view={view} /> : children}
              </div>
            );
          })}
        </div>
      </section>
    </div>
  );
}
