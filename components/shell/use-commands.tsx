import { useQuery } from "@tanstack/react-query";
import { Building2, Inbox, LogOut, Pause, Play, Plus, UsersRound } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar";
import { useAccess, useCanDecide, useMembers, useOffice } from "@/lib/dashboard/office-context";
import { inspect, openPanel } from "@/lib/dashboard/panels";
import { usePreferences } from "@/lib/dashboard/preferences";
import { membershipsQuery } from "@/lib/dashboard/queries";
import { SECTIONS } from "./navigation";
import { THEMES, usePauseAll } from "./shared-actions";
import { useSignOut } from "./sign-out";

export interface PaletteCommand {
  label: string;
  /** Shown beside the label, and searched too. */
  detail?: string;
  /** Shown in the place of `detail`: the text that a search found. */
  quote?: ReactNode;
  icon: ReactNode;
  run(): void;
}

/** All that the palette offers this viewer, by heading. */
export function useCommands(): Record<string, PaletteCommand[]> {
  const { path, office, queries } = useOffice();
  const router = useRouter();
  const go = (to: string) => (): void => router.push(to);
  const [pause, signOut, canDecide, canManage] = [usePauseAll(), useSignOut(), useCanDecide(), useAccess("member")];
  const { data: rooms = [] } = useQuery(queries.activeRooms);
  const { data: memberships = [] } = useQuery(membershipsQuery);

  const actions: (PaletteCommand | false | null)[] = [
    { label: "Show what needs you", icon: <Inbox />, run: () => openPanel("attention") },
    canDecide && { label: "New job", icon: <Plus />, run: go(`${path}/jobs?new=1`) },
    canDecide && { label: "Start a room", icon: <Plus />, run: go(`${path}/rooms?new=1`) },
    canDecide && canManage && { label: "Add an agent", icon: <Plus />, run: go(`${path}/settings/agents?new=1`) },
    pause && { label: pause.label, icon: pause.paused ? <Play /> : <Pause />, run: pause.toggle },
  ];
  return {
    "Go to": SECTIONS.map(({ segment, label, icon: Icon }) => ({
      label,
      icon: <Icon />,
      run: go(segment ? `${path}/${segment}` : path),
    })),
    Actions: actions.filter((action) => action !== false && action !== null),
    "Agents and people": useMembers().map(({ id, name, handle, kind, role }) => ({
      label: name,
      detail: [`@${handle}`, role].filter(Boolean).join(" · "),
      icon: <Avatar handle={handle} kind={kind} />,
      run: () => inspect("agent", id),
    })),
    "Active rooms": rooms.map(({ id, title }) => ({
      label: title,
      icon: <UsersRound />,
      run: go(`${path}/rooms/${id}`),
    })),
    Offices: memberships
      .map((membership) => membership.office)
      .filter(({ id }) => id !== office.id)
      .map(({ name, slug }) => ({ label: name, detail: slug, icon: <Building2 />, run: go(`/office/${slug}`) })),
    Account: [
      ...THEMES.map(({ theme, label, icon: Icon }) => ({
        label: `${label} theme`,
        icon: <Icon />,
        run: () => usePreferences.setState({ theme }),
      })),
      { label: "Sign out", icon: <LogOut />, run: signOut },
    ],
  };
}
