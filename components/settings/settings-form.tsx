import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { CARD } from "@/components/page/panel";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FormError } from "@/components/ui/field";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";
import { useCanAdminister } from "./use-can-manage";

interface Props {
  draft: { dirty: boolean; reset(): void };
  /** Also puts what was saved in the cache, so that the fields do not show their old values until the event comes. */
  save(): Promise<unknown>;
  children: ReactNode;
}

/** An admin's form, which others may read. A bar for saving appears once something has changed. */
export function SettingsForm({ draft, save, children }: Props): ReactNode {
  const { office } = useOffice();
  const editable = useCanAdminister();
  const submit = useAction(save, { inline: true, success: "Saved", onDone: draft.reset });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft.dirty) submit.mutate();
      }}
      onReset={(event) => {
        event.preventDefault();
        draft.reset();
        submit.reset();
      }}
    >
      {!editable && (
        <p className="flex items-center gap-2 rounded-lg bg-sunken px-3 py-2 text-muted">
          <Lock className="size-3.5 shrink-0" />
          {office.status === "archived" ? "An archived office cannot be changed." : "Only an admin can change these."}
        </p>
      )}
      <fieldset disabled={!editable} className="flex min-w-0 flex-col gap-8">
        {children}
      </fieldset>
      {draft.dirty && (
        <div
          className={cn(
            CARD,
            "sticky bottom-4 flex animate-rise items-center gap-2 bg-raised py-2 pr-2 pl-4 shadow-pop",
          )}
        >
          <div className="min-w-0 flex-1">{submit.error ? <FormError error={submit.error} /> : "Unsaved changes"}</div>
          <Button type="reset" variant="ghost">
            Discard
          </Button>
          <Button type="submit" variant="primary" busy={submit.isPending}>
            Save
          </Button>
        </div>
      )}
    </form>
  );
}
