import type { ReactNode } from "react";
import { ConnectLines } from "@/components/agents/connect-lines";
import { AgentChip } from "@/components/ui/avatar";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { AgentWithToken } from "@/lib/contract";

export function NewTokensDialog({ agents, onClose }: { agents: AgentWithToken[]; onClose(): void }): ReactNode {
  const several = agents.length > 1;
  const title = `Connect ${several ? "the new agents" : agents[0]?.handle}`;
  return (
    <Dialog wide title={title} onClose={onClose} footer={<Button onClick={onClose}>Done</Button>}>
      <div className="flex flex-col gap-6">
        {agents.map(({ id, handle, token }) => (
          <div key={id} className="flex flex-col gap-2">
            {several && <AgentChip handle={handle} />}
            <ConnectLines token={token} />
          </div>
        ))}
      </div>
    </Dialog>
  );
}
