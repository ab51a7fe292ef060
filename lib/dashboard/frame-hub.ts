import type { StreamFrame } from "@/lib/contract";

export type FrameListener = (frames: readonly StreamFrame[]) => void;

export interface FrameHub {
  emit: FrameListener;
  /** Returns the way to stop listening. */
  listen(listener: FrameListener): () => void;
}

/** Passes each batch of an office's frames to whatever on the page reacts to them. */
export function createFrameHub(): FrameHub {
  const listeners = new Set<FrameListener>();
  return {
    emit(frames) {
      for (const listener of listeners) listener(frames);
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
