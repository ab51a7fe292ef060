import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { toast } from "sonner";

interface ActionOptions<Result> {
  /** A toast to show when it worked. */
  success?: string;
  onDone?: (result: Result) => void;
  /** The caller shows `error` itself, as a form does, so no toast is raised. */
  inline?: boolean;
}

/** A write. The events that it causes refresh the page, so there is nothing to invalidate. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  { success, onDone, inline }: ActionOptions<Result> = {},
): UseMutationResult<Result, Error, Input> {
  return useMutation({
    mutationFn: run,
    onSuccess(result) {
      if (success) toast.success(success);
      onDone?.(result);
    },
    onError(error) {
      if (!inline) toast.error(error.message);
    },
  });
}
