import { type RefObject, useLayoutEffect, useRef } from "react";

const NEAR_END_PX = 24;

interface FollowEnd {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** Call on each scroll. It says whether the reader has come to the end, has left it, or neither. */
  readScroll(scroller: HTMLElement): "at_end" | "left" | undefined;
}

/** Holds a log at its end while `following`, as it or its box changes size. A new `growth` does so before the next paint. */
export function useFollowEnd(following: boolean, growth?: string): FollowEnd {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);

  useLayoutEffect(() => {
    const log = scroller.current;
    if (!following || !log) return;
    const toEnd = (): void => {
      log.scrollTop = log.scrollHeight;
      lastTop.current = log.scrollTop;
    };
    toEnd();
    const observer = new ResizeObserver(toEnd);
    for (const element of [log, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [following, growth]);

  function readScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): "at_end" | "left" | undefined {
    // Growth alone also leaves the end behind, so only a move upwards counts as the reader's.
    const movedUp = scrollTop < lastTop.current;
    lastTop.current = scrollTop;
    if (scrollHeight - scrollTop - clientHeight <= NEAR_END_PX) return "at_end";
    return movedUp ? "left" : undefined;
  }
  return { scroller, content, readScroll };
}
