import { createContext, use } from "react";
import { handleKey } from "@/lib/contract";
import { type Traits, traitsOf } from "./avatar-traits";

/** The open office's `castFaces`. */
export const CastContext = createContext<ReadonlyMap<string, number>>(new Map());

export function useTraits(handle: string): Traits {
  return traitsOf(handle, use(CastContext).get(handleKey(handle)));
}
