import type { ReactNode } from "react";
import { DraftFiles } from "@/components/attachments/draft-files";
import { DropZone } from "@/components/attachments/drop-zone";
import { PickFiles } from "@/components/attachments/pick-files";
import { orSeeFiles } from "@/components/attachments/use-attaching";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Form, GeneralError, useForm } from "@/components/ui/form";
import { useOffice } from "@/lib/dashboard/office-context";
import { useKept } from "@/lib/dashboard/use-kept";
import { useAnswerAttaching } from "./answer-files";
import { ANSWER_DRAFT } from "./unsent-text";

export function AnswerForm({ questionId }: { questionId: string }): ReactNode {
  const { api } = useOffice();
  const [content, setContent] = useKept([ANSWER_DRAFT, questionId], "");
  const attaching = useAnswerAttaching(questionId);
  const form = useForm(async () => {
    const files = await attaching.ready();
    await api.reply(questionId, { content: orSeeFiles(content, files), attachments: files.map(({ id }) => id) });
    setContent("");
    for (const { id } of files) attaching.remove(id);
  });
  return (
    <DropZone attaching={attaching} className="flex min-w-0 flex-1 flex-col gap-1.5 rounded-md">
      <Form form={form} className="flex flex-col gap-1.5">
        <div className="flex gap-1.5">
          <Input
            aria-label="Your answer"
            placeholder="Your answer…"
            value={content}
            onChange={(event) => setContent(event.target.value)}
            className="h-7"
          />
          <PickFiles attaching={attaching} />
          <Button
            type="submit"
            size="sm"
            variant="primary"
            disabled={!content.trim() && !attaching.any}
            busy={form.busy}
          >
            Answer
          </Button>
        </div>
        <GeneralError />
      </Form>
      <DraftFiles attaching={attaching} />
    </DropZone>
  );
}
