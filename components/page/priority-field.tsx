import type { ComponentProps, ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { PRIORITIES } from "@/lib/contract";
import { EnumOptions } from "./options";

export function PriorityField(props: ComponentProps<typeof Select>): ReactNode {
  return (
    <Field label="Priority">
      <Select {...props}>
        <EnumOptions of={PRIORITIES} />
      </Select>
    </Field>
  );
}
