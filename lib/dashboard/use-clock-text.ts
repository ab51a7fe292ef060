import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  timer ??= setInterval(() => {
    for (const tick of listeners) tick();
  }, 1000);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

/** Text that depends on the time. One timer serves the page, and a component renders only when its text changes. */
export function useClockText(textAt: (now: number) => string): string {
  const read = (): string => textAt(Math.floor(Date.now() / 1000) * 1000);
  return useSyncExternalStore(subscribe, read, read);
}
