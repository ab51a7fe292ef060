import { type ChangeEvent, useState } from "react";

type NamesOf<Values, Kind> = { [Name in keyof Values]: Values[Name] extends Kind ? Name : never }[keyof Values];

export interface Draft<Values> {
  values: Values;
  /** Only what differs from the saved values, so that saving does not undo what someone else changed meanwhile. */
  changes: Partial<Values>;
  dirty: boolean;
  set(changes: Partial<Values>): void;
  reset(): void;
  /** The props of an Input, a Textarea or a Select. */
  text(name: NamesOf<Values, string>): { value: string; onChange(event: { target: { value: string } }): void };
  /** The props of a Checkbox. */
  check(name: NamesOf<Values, boolean>): { checked: boolean; onChange(event: ChangeEvent<HTMLInputElement>): void };
}

/** A form's state. A field that has not been touched follows `saved`, live. */
export function useDraft<Values extends object>(saved: Values): Draft<Values> {
  const [edits, setEdits] = useState<Partial<Values>>({});
  const values = { ...saved, ...edits };
  const changed = Object.entries(edits).filter(([name, value]) => value !== saved[name as keyof Values]);
  const set = (changes: object): void => setEdits((earlier) => ({ ...earlier, ...changes }));
  return {
    values,
    changes: Object.fromEntries(changed) as Partial<Values>,
    dirty: changed.length > 0,
    set,
    reset: () => setEdits({}),
    text: (name) => ({ value: values[name] as string, onChange: ({ target }) => set({ [name]: target.value }) }),
    check: (name) => ({ checked: values[name] as boolean, onChange: ({ target }) => set({ [name]: target.checked }) }),
  };
}
