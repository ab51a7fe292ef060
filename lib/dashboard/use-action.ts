import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { toast } from "sonner";
import { explainError } from "./explain-error";
import { alike } from "./use-kept";

interface ActionOptions<Result> {
  onDone?: ((result: Result) => void) | undefined;
  /** The caller shows `error` itself, as a form does, so no toast is raised. */
  inline?: boolean;
}

/**
 * A write. The events that it causes refresh the page, so there is nothing to invalidate. While it is on its way,
 * `mutate` with the same input does nothing: `isPending` comes a render too late to stop a second press.
 */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  { onDone, inline }: ActionOptions<Result> = {},
): UseMutationResult<Result, Error, Input> {
  const underWay = useRef<Input[]>([]);
  const action = useMutation({
    mutationFn: run,
    onSuccess(result) {
      onDone?.(result);
    },
    onError(error) {
      if (!inline) toast.error(explainError(error));
    },
    onSettled(_result, _error, input) {
      underWay.current = underWay.current.filter((other) => other !== input);
    },
  });
  return {
    ...action,
    mutate(...call) {
      const input = call[0] as Input;
      if (underWay.current.some((other) => alike(other, input))) return;
      underWay.current.push(input);
      action.mutate(...call);
    },
  };
}
