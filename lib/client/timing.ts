/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
    function wake(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
  });
}

/** Doubles from a quarter of a second to five. The jitter keeps clients from returning to a restarted server as one. */
export function backoffMs(failures: number): number {
  return Math.min(250 * 2 ** (failures - 1), 5000) * (0.75 + Math.random() / 4);
}

/** An abort controller that also follows `parent`. `AbortSignal.any` leaks on Node 20 when a parent lives long. */
export function follow(parent: AbortSignal | undefined): { controller: AbortController; release(): void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort(parent?.reason);
  if (parent?.aborted) abort();
  parent?.addEventListener("abort", abort);
  return { controller, release: () => parent?.removeEventListener("abort", abort) };
}

/** Aborts `controller`, and with it `step`, if the step takes longer than `ms`. */
export async function within<Result>(ms: number, controller: AbortController, step: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => controller.abort(new Error(`silent for ${ms / 1000} s`)), ms);
  try {
    return await step;
  } finally {
    clearTimeout(timer);
  }
}
