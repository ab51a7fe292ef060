import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Toaster } from "sonner";

const CLASSES = {
  toast:
    "pointer-events-auto flex w-full items-center gap-2.5 rounded-xl border border-line-strong bg-raised py-[3px] pr-1.5 pl-3 min-h-11 font-sans text-ink text-sm shadow-pop data-[expanded=false]:data-[front=false]:*:opacity-0 data-[expanded=false]:data-[front=false]:h-(--front-toast-height) data-[expanded=false]:data-[front=false]:overflow-hidden",
  content: "min-w-0 flex-1",
  title: "line-clamp-4 font-medium",
  description: "truncate text-muted! text-xs",
  actionButton: "h-7 shrink-0 rounded-md border border-line-strong px-2.5 font-medium text-xs hover:bg-sunken",
  closeButton:
    "order-last -ml-1 grid size-7 shrink-0 place-items-center rounded-md text-muted hover:bg-sunken hover:text-ink",
  success: "*:data-icon:text-good",
  error: "*:data-icon:text-bad",
};

/**
 * Where `toast()` shows: the empty middle of the header, so that it covers no desk and nothing to be decided. A phone's
 * header has no empty middle, so there it hangs from this element, which follows the header.
 */
export function PassingToasts(): ReactNode {
  return (
    <div className="relative">
      <Toaster
        position="top-center"
        offset={{ top: 2 }}
        mobileOffset={{ top: 6 }}
        gap={6}
        closeButton
        icons={{ close: <X className="size-4" /> }}
        className="max-md:absolute! max-[600px]:w-auto! max-[600px]:**:data-sonner-toast:w-full! xl:left-[calc(100%-38.25rem)]!"
        toastOptions={{ unstyled: true, classNames: CLASSES, closeButtonAriaLabel: "Dismiss the notice" }}
      />
    </div>
  );
}
