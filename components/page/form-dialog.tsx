import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FormError } from "@/components/ui/field";
import { useAction } from "@/lib/dashboard/use-action";

interface Props<Result> {
  title: string;
  description?: ReactNode;
  /** The submit button's name. */
  action: string;
  wide?: boolean;
  run(): Promise<Result>;
  /** By default the dialog closes. */
  onDone?(result: Result): void;
  onClose(): void;
  children: ReactNode;
}

/** A form in a dialog. When the server refuses it, the reason is shown and what was typed stays. */
export function FormDialog<Result>({ action, run, onDone, children, ...dialog }: Props<Result>): ReactNode {
  const id = useId();
  const submit = useAction(run, { inline: true, onDone: onDone ?? (() => dialog.onClose()) });
  const footer = (
    <>
      {submit.error && (
        <div className="w-full">
          <FormError error={submit.error} />
        </div>
      )}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" form={id} variant="primary" busy={submit.isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <form
        id={id}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}
