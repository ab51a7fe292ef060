import { type ReactNode, Suspense } from "react";
import { cn } from "./cn";
import { lazyOr } from "./lazy-or";

const Highlighted = lazyOr(
  () => import("./highlighted"),
  ({ code }) => code,
);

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
        <code>
          <Suspense fallback={code}>{language ? <Highlighted code={code} language={language} /> : code}</Suspense>
        </code>
      </pre>
    </div>
  );
}
