import type { ReactNode } from "react";
import type { AgentKind } from "@/lib/contract";
import type { Traits } from "./avatar-traits";
import { useTraits } from "./use-traits";

const DARK = "#25222f";
const GLOW = "#f4fff9";

const HEADS = [
  "M17 10h6a11 11 0 0 1 11 11v3a11 11 0 0 1-11 11h-6A11 11 0 0 1 6 24v-3a11 11 0 0 1 11-11z",
  "M12 10h16a6 6 0 0 1 6 6v13a6 6 0 0 1-6 6H12a6 6 0 0 1-6-6V16a6 6 0 0 1 6-6z",
  "M20 9a14 14 0 0 1 14 14v7a5 5 0 0 1-5 5H11a5 5 0 0 1-5-5v-7A14 14 0 0 1 20 9z",
  "M11 10h18a5 5 0 0 1 5 5v8a12 12 0 0 1-12 12h-4A12 12 0 0 1 6 23v-8a5 5 0 0 1 5-5z",
] as const;

/** One for each style. */
const TOPS = [
  "M19 6h2v6h-2zM20 1.5a2.8 2.8 0 1 1-.01 0z",
  "M7 17 8 4.5 18 11zM33 17 32 4.5 22 11z",
  "M10.5 6a4.5 4.5 0 1 0 .01 0zM29.5 6a4.5 4.5 0 1 0 .01 0z",
  "M2 20a3 3 0 0 1 3-3 15 12.5 0 0 1 30 0 3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3z",
  "M20 11c-6 0-8-4-8-7 5 0 7 2 8 5 1-4 4-6 9-6 0 4-3 8-9 8z",
  "M12 5l2-1 3 8-2 1zM28 5l-2-1-3 8 2 1zM12.5 2a2.2 2.2 0 1 1-.01 0zM27.5 2a2.2 2.2 0 1 0 .01 0z",
  "M14 12V8a2 2 0 0 1 4 0V6a2 2 0 0 1 4 0v2a2 2 0 0 1 4 0v4z",
  "M12 12V4q0-2 2-2h12q2 0 2 2v4h5a2 2 0 0 1 0 4H7a2 2 0 0 1 0-4h5z",
  "M19 5h2v7h-2zM20 5C16 0 8 1 8 4.5S16 9 20 5zM20 5c4-5 12-4 12-.5S24 9 20 5z",
  "M9 17C3 14 2 8 4 3c2 5 6 7 11 8zM31 17c6-3 7-9 5-14-2 5-6 7-11 8z",
] as const;

const EYES = [
  "M15.5 20.5v2.5M24.5 20.5v2.5",
  "M13.5 22.5q2-3 4 0M22.5 22.5q2-3 4 0",
  "M15.5 21v.5M24.5 21v.5M18.5 24.3q1.5 1.2 3 0",
  "M15.5 20.5v2.5M22.5 22.3q2-2.4 4 0",
] as const;
const CLOSED_EYES = "M13.5 22q2 2 4 0M22.5 22q2 2 4 0";

const SKINS = ["#f6d3b3", "#e9b98f", "#c98e62", "#9c6644"] as const;
const HAIR = [
  "M7 22C5 10 13 6 20 6s15 4 13 16c-2-3-3-5-4-8-5 3-12 4-19 3z",
  "M7 23C4 11 12 6 20 6s16 5 13 17c-5-1-10-4-13-9-3 5-8 8-13 9z",
  "M20 1a4 4 0 1 1-.01 0zM7 21c0-9 6-14 13-14s13 5 13 14c-3-5-8-6-13-6s-10 1-13 6z",
] as const;

interface Props {
  handle: string;
  kind?: AgentKind | undefined;
  asleep?: boolean;
}

/** A head in a box of 40 by 40, the same for a handle everywhere. Agents are robots, so that nobody takes one for a person. */
export function AvatarFace({ handle, kind = "agent", asleep = false }: Props): ReactNode {
  const traits = useTraits(handle);
  if (kind === "system") return <SystemMark />;
  if (kind === "human") return <PersonFace {...traits} />;
  const { hue, style, pick } = traits;
  return (
    <>
      <path d={TOPS[style]} fill={`oklch(0.62 0.15 ${hue + pick("trim", [0, 0, 50, -50, 170])})`} />
      <path d={pick("head", HEADS)} fill={`oklch(0.78 0.125 ${hue})`} />
      <rect x="10" y="16.5" width="20" height="11.5" rx="5.5" fill={DARK} />
      <path
        d={asleep ? CLOSED_EYES : pick("eyes", EYES)}
        fill="none"
        stroke={GLOW}
        strokeWidth="2.2"
        strokeLinecap="round"
      />
    </>
  );
}

/** Four skins and three cuts give every style a pair of its own. */
function PersonFace({ hue, style }: Traits): ReactNode {
  return (
    <>
      <circle cx="20" cy="22" r="13" fill={SKINS[style % SKINS.length]} />
      <path d={HAIR[style % HAIR.length]} fill={`oklch(0.38 0.06 ${hue})`} />
      <path
        d="M15.5 23v1M24.5 23v1M17 28.5q3 2.4 6 0"
        fill="none"
        stroke={DARK}
        strokeWidth="2"
        strokeLinecap="round"
      />
    </>
  );
}

function SystemMark(): ReactNode {
  return (
    <path
      d="M13 12a4.5 4.5 0 1 0 .01 0zM27 12a4.5 4.5 0 1 0 .01 0zM9 24h22a2.5 2.5 0 0 1 0 5H9a2.5 2.5 0 0 1 0-5z"
      className="fill-muted"
    />
  );
}
