import { ArrowDown, Maximize, Minus, Plus } from "lucide-react";
import { type FocusEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { type Size, WALL_HEIGHT } from "./grid";
import { letteringAt } from "./lettering";
import { usePanZoom } from "./use-pan-zoom";

const SCALE = { min: 0.1, fitted: 1.25, max: 2.5, readable: 0.6 };
/** Pixels of bare wall above the fitted floor, where toasts hang. */
const HEADROOM = 60;
/** What a press of a zoom button multiplies or divides the scale by. */
const ZOOM_STEP = 1.4;

interface Props extends Size {
  /** What lies under the fitted floor, and where it ends. A button leads there. */
  below: { label: string; end: number } | false;
  /** Shown in the bar under the floor. */
  summary: ReactNode;
  /** More buttons, beside those that zoom. */
  tools: ReactNode;
  children: ReactNode;
}

/** Shows the whole floor, and keeps doing so as it or the window changes, until someone zooms or pans. */
export function FloorViewport({ width, height, below, summary, tools, children }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const origin = useRef<HTMLDivElement>(null);
  const steered = useRef(false);
  const view = usePanZoom(origin, SCALE, steer);
  const { distance, fontSize } = letteringAt(view.shownAt);
  const pace = (): number => (matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 200);

  function fit(ms: number): void {
    if (!frame.current) return;
    const { clientWidth: across, clientHeight: down } = frame.current;
    const fitting = Math.min(across / width, down / height, (down - HEADROOM) / (height - WALL_HEIGHT));
    const scale = Math.max(SCALE.min, Math.min(SCALE.fitted, fitting));
    const top = Math.max(0, HEADROOM - WALL_HEIGHT * scale, Math.min(HEADROOM, (down - height * scale) / 3));
    steered.current = false;
    view.show({ left: (across - width * scale) / 2, top, scale }, ms);
  }

  function steer(): void {
    steered.current = true;
  }

  /** Puts a point of the floor in the middle of the frame. */
  function centreOn(x: number, y: number, scale: number): void {
    if (!frame.current) return;
    const { clientWidth: across, clientHeight: down } = frame.current;
    steer();
    view.show({ left: across / 2 - x * scale, top: down / 2 - y * scale, scale }, pace());
  }

  function zoom(factor: number): void {
    if (!frame.current) return;
    const { clientWidth: across, clientHeight: down } = frame.current;
    const { left, top, scale } = view.current();
    const zoomed = Math.max(SCALE.min, Math.min(SCALE.max, scale * factor));
    centreOn((across / 2 - left) / scale, (down / 2 - top) / scale, zoomed);
  }

  function panTo(end: number): void {
    const { scale } = view.current();
    if (frame.current) centreOn(width / 2, end - frame.current.clientHeight / 2 / scale, scale);
  }

  /** Brings what the keyboard reaches into view, at a size that can be read. */
  function reveal({ target, currentTarget }: FocusEvent<HTMLElement>): void {
    if (!frame.current || !target.matches(":focus-visible")) return;
    const [inner, outer] = [target.getBoundingClientRect(), frame.current.getBoundingClientRect()];
    const within =
      inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
    const { scale } = view.current();
    if (within && scale >= SCALE.readable) return;
    // It is measured as drawn, since the floor may still be moving.
    const floor = currentTarget.getBoundingClientRect();
    const drawnAt = floor.width / width;
    const [x, y] = [inner.left + inner.width / 2 - floor.left, inner.top + inner.height / 2 - floor.top];
    centreOn(x / drawnAt, y / drawnAt, Math.max(scale, 1));
  }

  useLayoutEffect(() => {
    const keepFitted = (): unknown => steered.current || fit(0);
    keepFitted();
    const observer = new ResizeObserver(keepFitted);
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [width, height]);

  return (
    <>
      <div ref={frame} className="relative min-h-48 flex-1 overflow-clip bg-boards">
        <div ref={origin} className="absolute size-0">
          <section
            aria-label="Floor"
            onFocus={reveal}
            data-distance={distance}
            style={{ width, height: below ? below.end : height, fontSize }}
            className="relative leading-[max(16px,1.13em)]"
          >
            {children}
          </section>
        </div>
      </div>
      <div className="flex shrink-0 items-center border-t bg-surface pr-2">
        <div className="min-w-0 flex-1">{summary}</div>
        {below && (
          <Button size="sm" variant="ghost" icon={ArrowDown} onClick={() => panTo(below.end)} className="text-accent">
            {below.label}
          </Button>
        )}
        {tools}
        <IconButton label="Zoom out" icon={Minus} repeats size="sm" onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton label="Zoom in" icon={Plus} repeats size="sm" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton label="Fit the floor" icon={Maximize} size="sm" onClick={() => fit(pace())} />
      </div>
    </>
  );
}
