import { FileText } from "lucide-react";
import type { ReactNode } from "react";

export function FileList({ files }: { files: string[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-1 font-mono text-xs">
      {[...new Set(files)].map((file) => (
        <li key={file} className="flex items-start gap-1.5">
          <FileText className="mt-px size-3.5 shrink-0 text-muted" />
          <span className="min-w-0">{file}</span>
        </li>
      ))}
    </ul>
  );
}
