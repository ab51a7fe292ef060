import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyBlock } from "@/components/ui/copy-block";
import { Dialog } from "@/components/ui/dialog";
import { FormError } from "@/components/ui/field";
import type { Agent } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";

/** Asks before replacing a person's token, then shows the new one once. */
export function PersonalTokenDialog({ person, onClose }: { person: Agent; onClose(): void }): ReactNode {
  const { api, me } = useOffice();
  const rotate = useAction(() => api.rotateToken(person.id), { inline: true });
  const footer = (
    <>
      <Button onClick={onClose}>{rotate.data ? "Done" : "Cancel"}</Button>
      {!rotate.data && (
        <Button variant="danger" busy={rotate.isPending} onClick={() => rotate.mutate()}>
          Replace token
        </Button>
      )}
    </>
  );
  const alsoEnds = person.id === me.id ? "" : ", and so do their browsers and sign-in links";
  return (
    <Dialog title={`New token for ${person.handle}`} footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-3">
        <p className="text-muted">
          {rotate.data ? "It is shown only now." : `The old token stops working at once${alsoEnds}.`}
        </p>
        {rotate.data && <CopyBlock text={rotate.data.token} label="the token" />}
        <FormError error={rotate.error} />
      </div>
    </Dialog>
  );
}
