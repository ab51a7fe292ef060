import { Maximize, Minus, Plus } from "lucide-react";
import { type FocusEvent, type ReactNode, useEffect, useRef } from "react";
import { type ReactZoomPanPinchRef, TransformComponent, TransformWrapper } from "react-zoom-pan-pinch";
import { IconButton } from "@/components/ui/button";

const SCALE = { min: 0.1, fitted: 1.35, max: 2.5, readable: 0.6 };

/** Shows the whole floor, and keeps doing so as it or the window changes, until someone zooms or pans. */
export function FloorViewport({
  width,
  height,
  children,
}: {
  width: number;
  height: number;
  children: ReactNode;
}): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<ReactZoomPanPinchRef>(null);
  const steered = useRef(false);
  const pace = (): number => (matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 200);

  function fit(ms: number): void {
    if (!frame.current) return;
    const { clientWidth: across, clientHeight: down } = frame.current;
    const scale = Math.max(SCALE.min, Math.min(SCALE.fitted, across / width, down / height));
    steered.current = false;
    void view.current?.setTransform((across - width * scale) / 2, 0, scale, ms);
  }

  function steer(): void {
    steered.current = true;
  }

  function zoom(direction: "zoomIn" | "zoomOut"): void {
    steer();
    void view.current?.[direction](0.3, pace());
  }

  /** Brings what the keyboard reaches into view, at a size that can be read. */
  function reveal({ target }: FocusEvent<HTMLElement>): void {
    if (!view.current || !frame.current || !target.matches(":focus-visible")) return;
    const [inner, outer] = [target.getBoundingClientRect(), frame.current.getBoundingClientRect()];
    const within =
      inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
    const { scale } = view.current.instance.state;
    if (within && scale >= SCALE.readable) return;
    steer();
    void view.current.zoomToElement(target, Math.max(scale, 1), pace());
  }

  useEffect(() => {
    const observer = new ResizeObserver(() => steered.current || fit(0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [width, height]);

  return (
    <div ref={frame} className="relative min-h-48 flex-1 overflow-hidden border-t bg-boards">
      <TransformWrapper
        ref={view}
        minScale={SCALE.min}
        maxScale={SCALE.max}
        limitToBounds={false}
        wheel={{ step: 0.002 }}
        doubleClick={{ disabled: true }}
        velocityAnimation={{ disabled: true }}
        onPanning={steer}
        onZoom={steer}
      >
        <TransformComponent wrapperStyle={{ position: "absolute", width: "100%", height: "100%", cursor: "grab" }}>
          <section aria-label="Floor" onFocus={reveal} style={{ width, height }} className="relative">
            {children}
          </section>
        </TransformComponent>
      </TransformWrapper>
      <div className="absolute right-3 bottom-3 flex rounded-lg border bg-raised p-0.5 shadow-pop">
        <IconButton label="Zoom out" icon={Minus} size="sm" onClick={() => zoom("zoomOut")} />
        <IconButton label="Zoom in" icon={Plus} size="sm" onClick={() => zoom("zoomIn")} />
        <IconButton label="Fit the floor" icon={Maximize} size="sm" onClick={() => fit(pace())} />
      </div>
    </div>
  );
}
