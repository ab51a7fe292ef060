import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";
import { cn } from "./cn";

const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-sm transition-colors placeholder:text-muted focus-visible:border-accent focus-visible:outline-accent/25 focus-visible:outline-offset-0 disabled:bg-sunken disabled:text-muted aria-invalid:border-bad";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>({});

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
  children: ReactNode;
}

/** Names and describes the one Input, Textarea or Select inside it. */
export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": Boolean(error) }}>
        {children}
      </FieldContext>
      {note && (
        <p id={`${id}-note`} className={cn("text-xs", error ? "text-bad" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input {...use(FieldContext)} className={cn(CONTROL, "h-8", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} {...use(FieldContext)} className={cn(CONTROL, "block py-1.5", className)} {...rest} />;
}

/** The browser's own select, which takes `<option>`s. `className` sizes it. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={cn("relative block h-8 min-w-0 text-sm", className)}>
      <select
        {...use(FieldContext)}
        className={cn(CONTROL, "block h-full appearance-none truncate pr-7 text-[length:inherit]")}
        {...rest}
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

export function FormError({ error }: { error: Error | null | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p role="alert" className="rounded-md bg-bad-soft px-2.5 py-1.5 text-bad text-xs">
      {error.message}
    </p>
  );
}
