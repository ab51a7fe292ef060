import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar";
import { useMembers } from "@/lib/dashboard/office-context";

/** An avatar that looks its handle up, so that a person is drawn as one. */
export function MemberAvatar(props: { handle: string; size?: number; className?: string }): ReactNode {
  const member = useMembers().find(({ handle }) => handle === props.handle);
  return <Avatar kind={member?.kind} {...props} />;
}

const SHOWN = 5;

export function AvatarStack({ handles, size = 22 }: { handles: string[]; size?: number }): ReactNode {
  const names = handles.join(", ") || "Nobody";
  return (
    <span role="img" aria-label={names} title={names} className="flex shrink-0 items-center gap-0.5">
      {handles.slice(0, SHOWN).map((handle) => (
        <MemberAvatar key={handle} handle={handle} size={size} />
      ))}
      {handles.length > SHOWN && <span className="ml-0.5 text-muted text-xs">+{handles.length - SHOWN}</span>}
    </span>
  );
}
