import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { CopyBlock } from "@/components/ui/copy-block";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import type { Agent } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

export function TeamPromptDialog({ agent, onClose }: { agent: Agent; onClose(): void }): ReactNode {
  const { api, queries } = useOffice();
  const briefing = useQuery(queries.of("agents", ["briefing", agent.id], () => api.getBriefing(agent.id)));
  return (
    <Dialog
      wide
      title={`Team prompt of ${agent.handle}`}
      description="What it is told about working here."
      onClose={onClose}
    >
      <Loaded query={briefing}>{({ team_prompt }) => <CopyBlock text={team_prompt} label="the prompt" />}</Loaded>
    </Dialog>
  );
}
