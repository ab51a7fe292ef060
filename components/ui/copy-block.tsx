import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "./button";
import { CodeBlock } from "./code-block";

/** Text to take elsewhere: a command, a token or a link. Its button is named "Copy <label>". */
export function CopyBlock({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const block = useRef<HTMLDivElement>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Pages served over plain HTTP have no clipboard. If this fails too, the text is left selected.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      if (!document.execCommand("copy")) return;
    }
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }

  return (
    <div className="relative min-w-0 text-left">
      <div ref={block}>
        <CodeBlock code={text} className="pr-7" />
      </div>
      <IconButton
        label={copied ? "Copied" : `Copy ${label}`}
        icon={copied ? Check : Copy}
        size="sm"
        onClick={copy}
        className="absolute top-[5px] right-[5px]"
      />
    </div>
  );
}
