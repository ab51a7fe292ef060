import { useState } from "react";

/** Radix gives the focus back only to a trigger of its own, and our panels open from state. */
export function useReturnFocus(): () => void {
  const [opener] = useState(() => document.activeElement);
  return () => {
    // A panel that opened as this one closed keeps the focus.
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
}
