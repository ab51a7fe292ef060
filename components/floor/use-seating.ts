import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useOffice } from "@/lib/dashboard/office-context";
import { keyOf } from "./grid";
import { type Occupant, type Seating, seatMembers } from "./seating";

/** By office. */
const useRemembered = create<Record<string, Seating>>()(persist(() => ({}), { name: "crewfloor-seats" }));

function same(a: Seating, b: Seating = {}): boolean {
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
  const remembered = useRemembered((offices) => offices[id]);
  const seating = useMemo(() => seatMembers(members, remembered), [members, remembered]);
  const fresh = useMemo(() => seatMembers(members), [members]);
  useEffect(() => {
    if (!same(seating, remembered)) useRemembered.setState({ [id]: seating });
  }, [id, seating, remembered]);
  return { seating, tidy: same(seating, fresh) ? undefined : () => useRemembered.setState({ [id]: fresh }) };
}
