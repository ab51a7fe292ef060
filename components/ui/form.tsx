import { type ComponentProps, type ReactNode, type RefObject, use, useRef, useState } from "react";
import { problemsOf } from "@/lib/dashboard/explain-error";
import { useAction } from "@/lib/dashboard/use-action";
import { FormError } from "./field";
import { checkControls, type FormErrors, FormErrorsContext, NO_ERRORS, placeProblems } from "./form-errors";

export interface FormState {
  ref: RefObject<HTMLFormElement | null>;
  errors: FormErrors;
  busy: boolean;
  /** It has been saved. A form that is about to close takes no second press. */
  done: boolean;
  submit(): void;
  /** Forgets the error of the control that was changed, or with none all errors. */
  mend(control?: Element): void;
}

interface Options<Result> {
  onDone?(result: Result): void;
}

/** Runs `run` once a press, and puts what it refuses at the fields of the `Form` that it is given to. */
export function useForm<Result>(run: () => Promise<Result>, options: Options<Result> = {}): FormState {
  const ref = useRef<HTMLFormElement>(null);
  const [errors, setErrors] = useState(NO_ERRORS);
  const action = useAction(run, { ...options, inline: true });

  function show(found: FormErrors): void {
    setErrors(found);
    const first = document.getElementById(Object.keys(found.atFields)[0] ?? "");
    (first?.querySelector<HTMLElement>(":enabled") ?? first)?.focus();
    // The focus alone may leave it at an edge, with its error out of sight or under a bar.
    first?.scrollIntoView({ block: "center" });
  }

  function submit(): void {
    const form = ref.current;
    if (!form) return;
    const found = checkControls(form);
    show(found);
    // A control outside any `Field` has nowhere to show an error, and is left to the browser.
    if (Object.keys(found.atFields).length > 0 || !form.reportValidity()) return;
    action.mutate(undefined, { onError: (error) => show(placeProblems(form, problemsOf(error))) });
  }

  function mend(control?: Element): void {
    const others = Object.entries(errors.atFields).filter(
      ([id]) => control && document.getElementById(id)?.contains(control) === false,
    );
    setErrors(others.length > 0 ? { atFields: Object.fromEntries(others), general: "" } : NO_ERRORS);
  }

  return { ref, errors, busy: action.isPending, done: action.isSuccess, submit, mend };
}

type Props = Omit<ComponentProps<"form">, "onSubmit" | "onChange" | "ref"> & { form: FormState };

export function Form({ form, children, ...rest }: Props): ReactNode {
  return (
    <form
      ref={form.ref}
      noValidate
      // React passes the events of a dialog up to the form that opened it.
      onSubmit={(event) => {
        event.preventDefault();
        if (event.target === event.currentTarget) form.submit();
      }}
      onChange={({ target }) => form.mend(target)}
      {...rest}
    >
      <FormErrorsContext value={form.errors}>{children}</FormErrorsContext>
    </form>
  );
}

/** Inside a `Form`: the error that belongs to none of its fields. */
export function GeneralError(): ReactNode {
  return <FormError error={use(FormErrorsContext).general} />;
}
