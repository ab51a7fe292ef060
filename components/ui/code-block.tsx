import type { ReactNode } from "react";
import { cn } from "./cn";
import { lazyComponent } from "./lazy-component";

const Highlighted = lazyComponent(() => import("./highlighted"), {
  waiting: ({ code }) => code,
  failed: ({ code }) => code,
});

interface Props {
  code: string;
  /** A language's name or file extension. */
  language?: string | undefined;
  caption?: ReactNode;
  className?: string;
}

export function CodeBlock({ code, language, caption, className }: Props): ReactNode {
  return (
    <div className={cn("min-w-0 overflow-hidden rounded-lg border bg-canvas font-mono text-xs", className)}>
      {caption && <div className="truncate border-b px-3 py-1 text-2xs text-muted">{caption}</div>}
      <pre className="whitespace-pre-wrap break-normal px-3 py-2 leading-5 [overflow-wrap:anywhere]">
        <code>{language ? <Highlighted code={code} language={language} /> : code}</code>
      </pre>
    </div>
  );
}
