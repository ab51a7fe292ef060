import type { ReactNode } from "react";
import { Toaster } from "sonner";

const CLASSES = {
  toast:
    "pointer-events-auto flex w-full items-center gap-2.5 rounded-xl border border-line-strong bg-raised p-3 font-sans text-ink text-sm shadow-pop",
  content: "min-w-0 flex-1",
  title: "line-clamp-4 font-medium",
  description: "line-clamp-2 text-muted!",
  actionButton: "h-7 shrink-0 rounded-md border border-line-strong px-2.5 font-medium text-xs hover:bg-sunken",
  success: "[&_svg]:text-good",
  error: "[&_svg]:text-bad",
};

/** Where `toast()` shows. */
export function PassingToasts(): ReactNode {
  return (
    <Toaster
      expand
      position="top-center"
      offset={{ top: 56 }}
      mobileOffset={{ top: 8 }}
      gap={8}
      toastOptions={{ unstyled: true, classNames: CLASSES }}
    />
  );
}
