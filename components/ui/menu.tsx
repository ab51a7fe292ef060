import { Check, type LucideIcon } from "lucide-react";
import { Slot } from "radix-ui";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { cn } from "./cn";

const [GAP, MARGIN] = [6, 8];
const ITEM = "[role^=menuitem]";

interface MenuProps {
  /** One button. */
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}

/** A flat menu. Radix's would add 16 KB to every page, and loading it late would fail just when the server is away. */
export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const [openedBy, setOpenedBy] = useState<"keyboard" | "pointer" | null>(null);
  const items = (): HTMLElement[] => [...(menu.current?.querySelectorAll<HTMLElement>(ITEM) ?? [])];

  // After every render, since a list that has changed may have moved the button.
  useLayoutEffect(() => {
    const [list, anchor] = [menu.current, button.current];
    if (!list || !anchor) return;
    const follow = (): void => place(list, anchor.getBoundingClientRect(), align);
    follow();
    const listening = new AbortController();
    for (const type of ["scroll", "resize"])
      addEventListener(type, follow, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });

  useEffect(() => {
    if (!openedBy) return;
    ((openedBy === "keyboard" && items()[0]) || menu.current)?.focus({ preventScroll: true });
    function closeIfOutside({ target }: Event): void {
      if (![menu, button].some(({ current }) => target instanceof Node && current?.contains(target))) setOpenedBy(null);
    }
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeIfOutside, { signal: listening.signal });
    return () => listening.abort();
  }, [openedBy]);

  function close(): void {
    button.current?.focus();
    setOpenedBy(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const next = itemFor(event, items());
    if (next || (event.key === "Enter" && event.repeat)) event.preventDefault();
    next?.focus();
    if (event.key === "Escape" || event.key === "Tab") close();
  }

  return (
    <>
      <Slot.Root
        ref={button}
        id={id}
        aria-haspopup="menu"
        aria-expanded={openedBy !== null}
        onClick={({ detail }) => (openedBy ? close() : setOpenedBy(detail === 0 ? "keyboard" : "pointer"))}
        onKeyDown={(event) => {
          if (event.key !== "ArrowDown") return;
          event.preventDefault();
          setOpenedBy("keyboard");
        }}
      >
        {trigger}
      </Slot.Root>
      {openedBy && (
        <div
          ref={menu}
          role="menu"
          aria-labelledby={id}
          tabIndex={-1}
          onKeyDown={onKeyDown}
          onClick={({ target }) => (target as Element).closest(ITEM) && close()}
          className="fixed z-50 w-max min-w-48 max-w-72 animate-rise overflow-y-auto rounded-lg border bg-raised p-1 text-left font-normal text-ink text-sm shadow-pop outline-none"
        >
          {children}
        </div>
      )}
    </>
  );
}

/** Under its button, or over it if it fits only there. */
function place(menu: HTMLElement, button: DOMRect, align: "start" | "end"): void {
  const { clientWidth, clientHeight } = document.documentElement;
  const [above, below] = [button.top - GAP - MARGIN, clientHeight - button.bottom - GAP - MARGIN];
  const upwards = menu.scrollHeight > below && above > below;
  const inset = align === "start" ? button.left : clientWidth - button.right;
  Object.assign(menu.style, {
    [align === "start" ? "left" : "right"]:
      `${Math.max(MARGIN, Math.min(inset, clientWidth - menu.offsetWidth - MARGIN))}px`,
    top: upwards ? "" : `${button.bottom + GAP}px`,
    bottom: upwards ? `${clientHeight - button.top + GAP}px` : "",
    maxHeight: `${upwards ? above : below}px`,
  });
}

/** Where a key moves the focus. A letter goes to the next item that starts with it. */
function itemFor({ key, target, ctrlKey, metaKey }: KeyboardEvent, items: HTMLElement[]): HTMLElement | undefined {
  const at = items.indexOf(target as HTMLElement);
  if (key === "Home") return items[0];
  if (key === "End") return items.at(-1);
  if (key === "ArrowUp") return items.at(Math.max(at, 0) - 1);
  const onwards = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  if (key === "ArrowDown") return onwards[0];
  if (ctrlKey || metaKey || !/^\S$/u.test(key)) return undefined;
  return onwards.find(({ textContent }) => textContent?.toLowerCase().startsWith(key.toLowerCase()));
}

interface ItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  /** Makes it a choice, ticked or not. */
  checked?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, danger, checked, onSelect, children }: ItemProps): ReactNode {
  return (
    <button
      type="button"
      {...(checked === undefined ? { role: "menuitem" } : { role: "menuitemcheckbox", "aria-checked": checked })}
      tabIndex={-1}
      onClick={() => onSelect()}
      onPointerMove={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
      className={cn(
        "flex h-8 w-full cursor-pointer select-none items-center gap-2 rounded-md px-2 text-left outline-none focus:bg-ink/7",
        danger && "text-bad",
      )}
    >
      {Icon && <Icon className={cn("size-4 shrink-0", !danger && "text-muted")} />}
      <span className="min-w-0 flex-1 truncate">{children}</span>
      {checked && <Check className="size-4 shrink-0 text-accent" />}
    </button>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <div className="truncate px-2 py-1 text-muted text-xs">{children}</div>;
}

export function MenuSeparator(): ReactNode {
  return <hr className="-mx-1 my-1 border-line" />;
}
