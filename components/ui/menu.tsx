import { Check, type LucideIcon } from "lucide-react";
import { Slot } from "radix-ui";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { cn } from "./cn";
import { lazyCode } from "./lazy-component";
import { NotLoaded } from "./lazy-panel";
import { type MenuProps, useParts } from "./menu-parts";

const { load, useProgress } = lazyCode(async () => (await import("./radix-menu")).RadixMenu);

export const preloadMenus: () => void = load;

/** Only a button until it is first pressed. From then on it is Radix's menu. */
export function Menu(props: MenuProps): ReactNode {
  const { Component, failed } = useProgress();
  // Null until the button is pressed, and then the keys that the menu has yet to get.
  const [keys, setKeys] = useState<string[] | null>(null);
  if (Component && keys) return <Component {...props} keys={keys} />;

  function open(byKeyboard: boolean): void {
    load();
    setKeys(byKeyboard ? ["ArrowDown"] : []);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (key === "Tab" || event.ctrlKey || event.metaKey || (!keys && key !== "ArrowDown")) return;
    event.preventDefault();
    if (!keys) open(true);
    else if (key === "Escape") setKeys(null);
    else if (!event.repeat) setKeys([...(keys.length > 0 || key === "ArrowDown" ? keys : ["ArrowDown"]), key]);
  }

  return (
    <>
      <Slot.Root
        aria-haspopup="menu"
        aria-expanded={false}
        onClick={({ detail }) => open(detail === 0)}
        onKeyDown={onKeyDown}
        onBlur={() => failed || setKeys(null)}
      >
        {props.trigger}
      </Slot.Root>
      {keys && failed && <NotLoaded retry={load} onClose={() => setKeys(null)} />}
    </>
  );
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
  const DropdownMenu = useParts();
  const Item = checked === undefined ? DropdownMenu.Item : DropdownMenu.CheckboxItem;
  return (
    <Item
      {...(checked !== undefined && { checked })}
      onSelect={onSelect}
      className={cn(
        "flex h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-ink/7",
        danger && "text-bad",
      )}
    >
      {Icon && <Icon className={cn("size-4 shrink-0", !danger && "text-muted")} />}
      <span className="min-w-0 flex-1 truncate">{children}</span>
      {checked && <Check className="size-4 shrink-0 text-accent" />}
    </Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  const DropdownMenu = useParts();
  return <DropdownMenu.Label className="truncate px-2 py-1 text-muted text-xs">{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  const DropdownMenu = useParts();
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}
