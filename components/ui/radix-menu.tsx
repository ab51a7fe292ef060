import * as DropdownMenu from "radix-ui/dropdown-menu";
import { type ReactNode, useEffect, useRef } from "react";
import { MenuParts, type MenuProps } from "./menu-parts";
import { pressKey, replayKeys } from "./replay-keys";

/** Takes the place of a menu's button when that is first pressed, and opens as if it had been there. */
export function RadixMenu({ trigger, align = "end", children, keys }: MenuProps & { keys: string[] }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const [first, ...rest] = keys.splice(0);
    if (!first) return;
    button.current?.focus();
    pressKey(first);
    void replayKeys(rest);
  }, []);

  return (
    <DropdownMenu.Root modal={false} defaultOpen={keys.length === 0}>
      <DropdownMenu.Trigger ref={button} asChild>
        {trigger}
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align={align}
        sideOffset={6}
        collisionPadding={8}
        className="z-50 max-h-(--radix-popper-available-height) min-w-48 max-w-72 animate-rise overflow-y-auto rounded-lg border bg-raised p-1 text-left font-normal text-ink text-sm shadow-pop outline-none"
      >
        <MenuParts value={DropdownMenu}>{children}</MenuParts>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
