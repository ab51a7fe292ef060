import { History, LampDesk, type LucideIcon, Settings, SquareKanban, UsersRound } from "lucide-react";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useOffice } from "@/lib/dashboard/office-context";

export const SECTIONS: readonly { segment: string | null; label: string; icon: LucideIcon }[] = [
  { segment: null, label: "Floor", icon: LampDesk },
  { segment: "rooms", label: "Rooms", icon: UsersRound },
  { segment: "jobs", label: "Jobs", icon: SquareKanban },
  { segment: "history", label: "History", icon: History },
  { segment: "settings", label: "Settings", icon: Settings },
];

export function Navigation(): ReactNode {
  const { path } = useOffice();
  const current = useSelectedLayoutSegment();
  // The other pages are fetched once someone reaches for them, and not while this one loads.
  const [wanted, setWanted] = useState(false);
  const want = (): void => setWanted(true);
  return (
    <nav
      aria-label="Office"
      onPointerEnter={want}
      onFocus={want}
      className="flex gap-0.5 max-md:order-last max-md:w-full max-md:pb-1.5"
    >
      {SECTIONS.map(({ segment, label, icon: Icon }) => (
        <Link
          key={label}
          prefetch={wanted}
          href={segment ? `${path}/${segment}` : path}
          aria-current={segment === current ? "page" : undefined}
          className="flex h-8 items-center justify-center gap-1.5 whitespace-nowrap rounded-md px-2.5 font-medium text-muted transition-colors hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink max-md:flex-1"
        >
          <Icon className="size-4 max-xl:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
