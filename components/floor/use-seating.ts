import { useEffect, useMemo } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import { persist } from "zustand/middleware";
import { useOffice } from "@/lib/dashboard/office-context";
import { keyOf } from "./grid";
import { type Occupant, type Seating, seatMembers } from "./seating";

/** Each office has a key of its own, so that a tab on one cannot overwrite what a tab on another has saved. */
function memoryOf(officeId: string): StoreApi<Seating> {
  return createStore<Seating>()(persist(() => ({}), { name: `crewfloor-seats-${officeId}` }));
}

function same(a: Seating, b: Seating): boolean {
  const chart = (seating: Seating): string =>
    Object.entries(seating)
      .map(([id, seat]) => `${id} ${keyOf(seat)} ${seat.group}`)
      .sort()
      .join();
  return chart(a) === chart(b);
}

/** The seats, which this browser remembers. `tidy` seats everyone afresh, and is absent if that would move nobody. */
export function useSeating(members: Occupant[]): { seating: Seating; tidy: (() => void) | undefined } {
  const { id } = useOffice().office;
  const memory = useMemo(() => memoryOf(id), [id]);
  const remembered = useStore(memory);
  const seating = useMemo(() => seatMembers(members, remembered), [members, remembered]);
  const fresh = useMemo(() => seatMembers(members), [members]);
  useEffect(() => {
    if (!same(seating, remembered)) memory.setState(seating, true);
  }, [memory, seating, remembered]);
  return { seating, tidy: same(seating, fresh) ? undefined : () => memory.setState(fresh, true) };
}
