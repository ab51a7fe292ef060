import { create } from "zustand";
import type { Connection } from "./event-source";

/** Whether the open office's events are arriving. */
export const useConnection = create<{ connection: Connection }>(() => ({ connection: "connecting" }));
