import type { ReactNode } from "react";

export function Logo({ size = 22 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 32 32" width={size} height={size} className="shrink-0">
      <rect width="32" height="32" rx="8" className="fill-accent-solid" />
      <circle cx="11" cy="13" r="4" fill="#ffd68a" />
      <circle cx="21" cy="13" r="4" fill="#fff" />
      <rect x="5" y="19.5" width="22" height="4.5" rx="2.25" fill="#fff" />
    </svg>
  );
}
