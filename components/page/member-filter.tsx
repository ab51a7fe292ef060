import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { canWork, MemberOptions } from "./options";

interface Props {
  label: string;
  /** The choice that leaves nobody out. */
  anyone: string;
  value: string | null;
  onChange(handle: string): void;
}

/** For a page's header: narrows the page to one of those who can work. */
export function MemberFilter({ label, anyone, value, onChange }: Props): ReactNode {
  return (
    <Select
      aria-label={label}
      className="h-7 w-40 text-xs max-md:h-8 max-md:w-full"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{anyone}</option>
      <MemberOptions only={canWork} />
    </Select>
  );
}
