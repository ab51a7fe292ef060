import { createContext, use } from "react";
import { type Attaching, type DraftFile, NO_FILES, useAttaching } from "@/components/attachments/use-attaching";
import { useKept } from "@/lib/dashboard/use-kept";
import { ANSWER_FILES_DRAFT } from "./unsent-text";

/** Set around a question's card, so that its choices wait for an upload as its form does. */
export const AnswerAttaching = createContext<Attaching | null>(null);

/** The files of the person's answer to a question. */
export function useAnswerFiles(questionId: string): Attaching {
  const [kept, setFiles] = useKept<DraftFile[]>([ANSWER_FILES_DRAFT, questionId], NO_FILES);
  const own = useAttaching(kept, setFiles);
  return use(AnswerAttaching) ?? own;
}
