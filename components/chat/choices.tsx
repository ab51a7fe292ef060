import type { ReactNode } from "react";
import { useAnswerFileIds } from "@/components/attention/answer-files";
import { Button } from "@/components/ui/button";
import type { Message } from "@/lib/contract";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";

const CHOICE = "max-w-full whitespace-normal text-left [overflow-wrap:anywhere]";

/** What a question offers: buttons for the person who can answer it, and text for anyone else. */
export function Choices({ question }: { question: Message }): ReactNode {
  const { api, me, office } = useOffice();
  const canAnswer = useCanDecide() && question.open && question.to_agent_id === me.id && office.status !== "archived";
  const fileIds = useAnswerFileIds(question.id);
  const answer = useAction(async (content: string) =>
    api.reply(question.id, { content, attachments: await fileIds() }),
  );
  const chosen = answer.isPending || answer.isSuccess ? answer.variables : undefined;
  return (
    <ul aria-label="Choices" className="flex flex-wrap gap-1.5">
      {question.choices?.map((choice) => (
        <li key={choice} className="flex min-w-0">
          {canAnswer ? (
            <Button
              size="sm"
              className={`${CHOICE} h-auto min-h-7 py-1`}
              busy={chosen === choice}
              disabled={chosen !== undefined && chosen !== choice}
              onClick={() => answer.mutate(choice)}
            >
              {choice}
            </Button>
          ) : (
            <span className={`${CHOICE} rounded-md bg-sunken px-2 py-0.5 text-muted text-xs`}>{choice}</span>
          )}
        </li>
      ))}
    </ul>
  );
}
