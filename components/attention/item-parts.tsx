import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useCanDecide } from "@/lib/dashboard/office-context";
import { inspect } from "@/lib/dashboard/panels";

export function ItemTitle({ children }: { children: string }): ReactNode {
  return <p className="font-medium">{children}</p>;
}

/** The decisions, for those who may make them, and then `more`, for everyone. */
export function Decisions({ children, more }: { children: ReactNode; more?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {useCanDecide() && children}
      {more}
    </div>
  );
}

export function ThreadButton({ messageId }: { messageId: string }): ReactNode {
  return (
    <Button size="sm" variant="ghost" onClick={() => inspect("thread", messageId)}>
      Thread
    </Button>
  );
}
