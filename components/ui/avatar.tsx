import type { ReactNode } from "react";
import type { AgentKind } from "@/lib/contract";
import { AvatarFace } from "./avatar-face";
import { cn } from "./cn";
import { useTraits } from "./use-traits";

interface Props {
  handle: string;
  kind?: AgentKind | undefined;
  /** In pixels. */
  size?: number;
  className?: string;
}

/** The two members that every office has. */
const KNOWN_KINDS = new Map<string, AgentKind>([
  ["lead", "human"],
  ["system", "system"],
]);

/** Decoration: put the name beside it. */
export function Avatar({ handle, kind = KNOWN_KINDS.get(handle), size = 24, className }: Props): ReactNode {
  const { hue } = useTraits(handle);
  const tint = `light-dark(oklch(0.95 0.03 ${hue}), oklch(0.33 0.04 ${hue}))`;
  return (
    <svg
      aria-hidden="true"
      viewBox="-1 -1 42 42"
      width={size}
      height={size}
      className={cn("shrink-0", kind === "human" ? "rounded-full" : "rounded-[28%]", className)}
      style={{ background: kind === "system" ? "var(--color-sunken)" : tint }}
    >
      <AvatarFace handle={handle} kind={kind} />
    </svg>
  );
}

/** A small avatar with its handle. */
export function AgentChip({ handle, kind, className }: Omit<Props, "size">): ReactNode {
  return (
    <span className={cn("inline-flex min-w-0 max-w-full items-center gap-1.5 align-bottom font-medium", className)}>
      <Avatar handle={handle} kind={kind} size={20} />
      <span className="truncate">{handle}</span>
    </span>
  );
}
