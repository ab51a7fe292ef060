import type { DropdownMenu as Radix } from "radix-ui";
import { createContext, type ReactNode, use } from "react";

/** Items get Radix's parts from their menu, since importing them would put them in every page. */
export const MenuParts = createContext<typeof Radix | null>(null);

export function useParts(): typeof Radix {
  const parts = use(MenuParts);
  if (!parts) throw new Error("A menu's items must be inside a Menu.");
  return parts;
}

export interface MenuProps {
  /** One button. */
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}
