import { type ReactNode, useState } from "react";
import { Input } from "@/components/ui/field";
import { textOrAbsent } from "./field-text";

/** An optional note, for a row of buttons that each decide in one click. */
export function useNoteInput(className: string): { note: string | undefined; noteInput: ReactNode } {
  const [typed, setTyped] = useState("");
  const noteInput = (
    <Input
      aria-label="Note with your decision"
      placeholder="Add a note (optional)"
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      className={className}
    />
  );
  return { note: textOrAbsent(typed), noteInput };
}
