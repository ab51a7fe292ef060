import { type ReactNode, useMemo } from "react";
import { castFaces } from "@/components/ui/avatar-traits";
import { CastContext } from "@/components/ui/use-traits";
import { useMembers } from "@/lib/dashboard/office-context";

/** Gives the office's members faces that can be told apart. */
export function Faces({ children }: { children: ReactNode }): ReactNode {
  const members = useMembers();
  // The list changes with every status, which must not draw every face again.
  const roster = members.map(({ id, handle }) => id + handle).join();
  const cast = useMemo(() => castFaces(members), [roster]);
  return <CastContext value={cast}>{children}</CastContext>;
}
