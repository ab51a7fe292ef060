import { create } from "zustand";
import { persist } from "zustand/middleware";
import { PREFERENCES_KEY } from "./theme-script";

export type Theme = "system" | "light" | "dark";

interface Preferences {
  theme: Theme;
  /** Whether an urgent message chimes. */
  sound: boolean;
  /** Whether an urgent message raises a desktop notification. */
  desktop: boolean;
}

/** What a person has chosen in this browser. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", sound: false, desktop: false }), { name: PREFERENCES_KEY }),
);
