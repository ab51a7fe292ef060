import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useEffect, useId, useRef } from "react";
import { explainError } from "@/lib/dashboard/explain-error";
import { cn } from "./cn";
import { SHOWS_ERROR, useFieldError } from "./form-errors";

const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-sm transition-colors placeholder:text-muted focus-visible:border-accent focus-visible:outline-accent/25 focus-visible:outline-offset-0 disabled:bg-sunken disabled:text-muted aria-invalid:border-bad";

const FieldContext = createContext<Pick<ComponentProps<"input">, "id" | "name" | "aria-describedby" | "aria-invalid">>(
  {},
);

interface FieldProps {
  label: string;
  /** The API's name for it, if its control has another. A `Form` puts the server's refusal of that field here. */
  name?: string;
  hint?: ReactNode;
  error?: string | null | undefined;
  className?: string;
  children: ReactNode;
}

/** Names and describes the one Input, Textarea or Select inside it. */
export function Field({ label, name, hint, className, children, ...given }: FieldProps): ReactNode {
  const id = useId();
  const error = useFieldError(id) || given.error;
  const described = { "aria-describedby": error || hint ? `${id}-note` : undefined, "aria-invalid": Boolean(error) };
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      <FieldContext value={{ id, name, ...described, ...SHOWS_ERROR }}>{children}</FieldContext>
      <FieldNote id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}

/** Several controls that make one field, such as a list of checkboxes. */
export function FieldGroup({ label, name, hint, className, children, ...given }: FieldProps): ReactNode {
  const id = useId();
  const error = useFieldError(id) || given.error;
  return (
    <fieldset
      id={id}
      name={name}
      aria-describedby={error || hint ? `${id}-note` : undefined}
      className={cn("flex min-w-0 flex-col gap-1.5", className)}
      {...SHOWS_ERROR}
    >
      <legend className="mb-1.5 font-medium text-xs">{label}</legend>
      {children}
      <FieldNote id={`${id}-note`} hint={hint} error={error} />
    </fieldset>
  );
}

export function FieldNote({ id, hint, error }: Pick<FieldProps, "hint" | "error"> & { id: string }): ReactNode {
  if (!error && !hint) return null;
  return (
    <p id={id} role={error ? "alert" : undefined} className={cn("text-xs", error ? "text-bad" : "text-muted")}>
      {error || hint}
    </p>
  );
}

function useControl<Props extends { name?: string | undefined }>(own: Props): Props {
  const field = use(FieldContext);
  return { ...field, ...own, name: field.name ?? own.name };
}

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input className={cn(CONTROL, "h-8", className)} {...useControl(rest)} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={cn(CONTROL, "block py-1.5", className)} {...useControl(rest)} />;
}

/** The browser's own select, which takes `<option>`s. `className` sizes it. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  const frame = useRef<HTMLSpanElement>(null);
  const { value } = rest;
  // React applies the value only as this renders, and options such as the office's members may arrive by themselves.
  useEffect(() => {
    const select = frame.current?.querySelector("select");
    if (!select || value === undefined) return;
    const observer = new MutationObserver(() => {
      for (const option of select.options) if (option.value === String(value)) option.selected = true;
    });
    observer.observe(select, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [value]);
  return (
    <span ref={frame} className={cn("relative block h-8 min-w-0 text-sm", className)}>
      <select
        className={cn(CONTROL, "block h-full appearance-none truncate pr-7 text-[length:inherit]")}
        {...useControl(rest)}
      />
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-2 my-auto size-3.5 text-muted" />
    </span>
  );
}

type CheckboxProps = ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode };

export function Checkbox({ label, hint, className, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={cn("flex cursor-pointer items-start gap-2", className)}>
      <input type="checkbox" className="mt-[3px] size-3.5 shrink-0 accent-accent-solid" {...rest} />
      <span className="min-w-0 leading-5">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

export function FormError({ error }: { error: Error | string | null | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p role="alert" className="rounded-md bg-bad-soft px-2.5 py-1.5 text-bad text-xs">
      {typeof error === "string" ? error : explainError(error)}
    </p>
  );
}
