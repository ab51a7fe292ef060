import { useAccess, useOffice } from "@/lib/dashboard/office-context";

/** Whether to offer an admin's changes. An archived office refuses them all, but for being restored. */
export function useCanAdminister(): boolean {
  const { office } = useOffice();
  return useAccess("admin") && office.status !== "archived";
}

/** Members manage what they own, and admins everything. With no argument it asks about adding something new. */
export function useCanManage(owned?: { owner_id: string | null }): boolean {
  const { office, me } = useOffice();
  const member = useAccess("member") && office.status !== "archived";
  return useCanAdminister() || (member && (!owned || owned.owner_id === me.id));
}
