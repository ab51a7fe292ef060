import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { FormError } from "@/components/ui/field";
import type { Agent } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";
import { ConnectLines } from "./connect-lines";

/** Asks first, then shows the new token once. */
export function RotateToken({ agent, onClose }: { agent: Agent; onClose(): void }): ReactNode {
  const { api } = useOffice();
  const rotate = useAction(() => api.rotateToken(agent.id), { inline: true });
  if (rotate.data) {
    return (
      <Dialog wide title={`New token for ${agent.handle}`} onClose={onClose}>
        <ConnectLines token={rotate.data.token} />
      </Dialog>
    );
  }
  return (
    <Dialog title={`Rotate the token of ${agent.handle}?`} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <p className="text-muted">The old token stops at once. The agent is cut off until it has the new one.</p>
        <FormError error={rotate.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" busy={rotate.isPending} onClick={() => rotate.mutate()}>
            Rotate token
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
