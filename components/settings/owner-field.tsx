import type { ComponentProps, ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { useAccess, useMembers } from "@/lib/dashboard/office-context";

/** Who manages an agent or a sandbox, by id. Only an admin is offered it. */
export function OwnerField(select: ComponentProps<typeof Select>): ReactNode {
  const owners = useMembers().filter(({ access }) => access === "member" || access === "admin");
  if (!useAccess("admin")) return null;
  return (
    <Field label="Owner">
      <Select {...select}>
        {!owners.some(({ id }) => id === select.value) && <option value={select.value}>Admins only</option>}
        {owners.map(({ id, handle }) => (
          <option key={id} value={id}>
            {handle}
          </option>
        ))}
      </Select>
    </Field>
  );
}
