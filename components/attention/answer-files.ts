import { useEffect } from "react";
import { type Attaching, type DraftFile, NO_FILES, useAttaching } from "@/components/attachments/use-attaching";
import { useKept } from "@/lib/dashboard/use-kept";
import { ANSWER_FILES_DRAFT } from "./unsent-text";

/** A question's choices also show far from its form, in the log and in its thread, and must wait for the form's uploads. */
const forms = new Set<{ questionId: string; ready: Attaching["ready"] }>();

/** For the form in which a person answers a question. */
export function useAnswerAttaching(questionId: string): Attaching {
  const attaching = useAttaching(...useKept([ANSWER_FILES_DRAFT, questionId], NO_FILES));
  useEffect(() => {
    const form = { questionId, ready: attaching.ready };
    forms.add(form);
    return () => void forms.delete(form);
  });
  return attaching;
}

/** Gives the ids of the files that go with an answer, once those on their way have arrived. */
export function useAnswerFileIds(questionId: string): () => Promise<string[]> {
  const [kept] = useKept<DraftFile[]>([ANSWER_FILES_DRAFT, questionId], NO_FILES);
  return async () => {
    const own = [...forms].filter((form) => form.questionId === questionId);
    const arrived = await Promise.all(own.map(({ ready }) => ready()));
    return [...new Set([kept, ...arrived].flat().map(({ id }) => id))];
  };
}
