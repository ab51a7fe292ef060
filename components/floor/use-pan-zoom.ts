import Panzoom, { type PanzoomEventDetail, type PanzoomObject } from "@panzoom/panzoom";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** The share by which a pixel of scrolling zooms. */
const WHEEL_RATE = 0.0015;
/** With this step, fingers that part by 100 pixels double the scale. */
const PINCH_STEP = 0.8;
/** A press that moves further is a drag, and opens nothing. */
const CLICK_SLACK_PX = 5;

/** Where the content's top left corner is in the frame, and how large the content is drawn. */
export interface View {
  left: number;
  top: number;
  scale: number;
}

interface PanZoom {
  shownAt: number;
  current(): View;
  show(view: View, ms: number): void;
}

/** Lets people drag, scroll and pinch what is in `origin`, an element of no size in the top left corner of its frame. */
export function usePanZoom(
  origin: RefObject<HTMLElement | null>,
  { min, max }: { min: number; max: number },
  onGesture: () => void,
): PanZoom {
  const panzoom = useRef<PanzoomObject>(null);
  const [shownAt, setShownAt] = useState(1);

  useLayoutEffect(() => {
    const frame = origin.current?.parentElement;
    if (!origin.current || !frame) return;
    let pressed = { clientX: 0, clientY: 0 };
    const control: PanzoomObject = Panzoom(origin.current, {
      canvas: true,
      cursor: "grab",
      // A frame whose overflow is only hidden is scrolled by the browser to show what has the focus.
      overflow: "clip",
      minScale: min,
      maxScale: max,
      pinchAndPan: true,
      handleStartEvent(event) {
        pressed = event as PointerEvent;
        // The library adds its step to the scale, so a fixed one would leap when the floor is small.
        control.setOptions({ step: PINCH_STEP * control.getScale() });
      },
    });
    panzoom.current = control;

    function onChange(event: Event): void {
      const { scale, originalEvent } = (event as CustomEvent<PanzoomEventDetail>).detail;
      setShownAt(scale);
      if (originalEvent) onGesture();
    }
    function onWheel(event: WheelEvent): void {
      event.preventDefault();
      onGesture();
      control.zoomToPoint(control.getScale() * Math.exp(-event.deltaY * WHEEL_RATE), event);
    }
    function onClick(event: MouseEvent): void {
      const moved = Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY);
      if (event.detail === 0 || moved <= CLICK_SLACK_PX) return;
      event.preventDefault();
      event.stopPropagation();
    }
    const listening = new AbortController();
    const { signal } = listening;
    origin.current.addEventListener("panzoomchange", onChange, { signal });
    frame.addEventListener("wheel", onWheel, { signal, passive: false });
    frame.addEventListener("click", onClick, { signal, capture: true });
    frame.addEventListener("dragstart", (event) => event.preventDefault(), { signal });
    // The browser's own menu takes the release of the button, and the floor would go on following the pointer.
    frame.addEventListener("contextmenu", () => control.handleUp(pressed as PointerEvent), { signal });
    return () => {
      listening.abort();
      control.destroy();
    };
  }, []);

  return {
    shownAt,
    current() {
      const [{ x, y }, scale] = [panzoom.current?.getPan() ?? { x: 0, y: 0 }, panzoom.current?.getScale() ?? 1];
      return { left: x * scale, top: y * scale, scale };
    },
    show({ left, top, scale }, ms) {
      // The library pans to its start a moment after it is made, so each view becomes the start.
      panzoom.current?.setOptions({ startX: left / scale, startY: top / scale, startScale: scale });
      panzoom.current?.reset({ animate: ms > 0, duration: ms });
    },
  };
}
