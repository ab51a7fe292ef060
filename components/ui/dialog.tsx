import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { IconButton } from "./button";
import { cn } from "./cn";
import { useReturnFocus } from "./use-return-focus";

interface PanelProps {
  /** Leave it out to show the panel for as long as it is mounted. */
  open?: boolean;
  onClose(): void;
  title: ReactNode;
  description?: ReactNode;
  /** Shown before the title: an avatar or an icon. */
  lead?: ReactNode;
  footer?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Dialog({ open = true, wide, ...rest }: PanelProps): ReactNode {
  const place = "inset-x-3 top-[8dvh] mx-auto max-h-[84dvh] animate-rise rounded-xl border";
  return open && <Panel toFirstField className={cn(place, wide ? "max-w-3xl" : "max-w-md")} {...rest} />;
}

export function Drawer({ open = true, wide, ...rest }: PanelProps): ReactNode {
  const place = "inset-y-0 right-0 w-full animate-slide sm:inset-y-2 sm:right-2 sm:rounded-xl sm:border";
  return open && <Panel className={cn(place, wide ? "max-w-3xl" : "max-w-lg")} {...rest} />;
}

/** The row of buttons that ends a form in a dialog. */
export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2 pt-1">{children}</div>;
}

function Panel(props: PanelProps & { className: string; toFirstField?: boolean }): ReactNode {
  const { onClose, title, description, lead, footer, className, toFirstField, children } = props;
  const returnFocus = useReturnFocus();
  const body = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Scrim onClose={onClose} />
        <Radix.Content
          {...(!description && { "aria-describedby": undefined })}
          className={cn("fixed z-40 flex flex-col overflow-hidden bg-surface shadow-pop outline-none", className)}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            const field =
              toFirstField && body.current?.querySelector<HTMLElement>(":is(input, textarea, select):enabled");
            (field || body.current)?.focus();
          }}
          // Escape first ends a composition, or closes a field's list of completions.
          onEscapeKeyDown={(event) => {
            if (event.isComposing || (event.target as Element).hasAttribute("aria-activedescendant"))
              event.preventDefault();
          }}
          // Only a click on the overlay leaves the panel, and so using a toast does not.
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={returnFocus}
        >
          <div className="flex items-start gap-3 border-b py-3.5 pr-3 pl-5">
            {lead}
            <div className="min-w-0 flex-1 self-center">
              <Radix.Title className="line-clamp-3 font-semibold text-[15px] leading-6">{title}</Radix.Title>
              {description && <Radix.Description className="text-muted">{description}</Radix.Description>}
            </div>
            <IconButton label="Close" icon={X} size="sm" onClick={onClose} />
          </div>
          {children && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
            <div ref={body} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto p-5 outline-none">
              {children}
            </div>
          )}
          {footer && <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Dims the page behind a dialog, which a click on it closes. */
export function Scrim({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Radix.Overlay
      className="fixed inset-0 z-40 animate-fade bg-scrim"
      // The second click of the double click that opened the panel lands here.
      onClick={({ detail }) => detail < 2 && onClose()}
    />
  );
}
