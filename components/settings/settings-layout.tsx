"use client";

import type { ReactNode } from "react";
import { PageHeader } from "@/components/page/page-header";
import { type PageTab, PageTabs } from "@/components/page/page-tabs";
import { PageColumn } from "@/components/page/panel";
import { useOffice } from "@/lib/dashboard/office-context";

const TABS: PageTab[] = [
  { segment: null, label: "General" },
  { segment: "agents", label: "Agents" },
  { segment: "members", label: "Members" },
  { segment: "limits", label: "Limits" },
  { segment: "permissions", label: "Permissions" },
  { segment: "files", label: "Files" },
  { segment: "partners", label: "Partners" },
  { segment: "notifications", label: "Notifications" },
  { segment: "webhooks", label: "Webhooks" },
  { segment: "triggers", label: "Triggers" },
];

export function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  const { path } = useOffice();
  return (
    <>
      <PageHeader title="Settings">
        <PageTabs label="Settings" base={`${path}/settings`} tabs={TABS} />
      </PageHeader>
      <PageColumn>{children}</PageColumn>
    </>
  );
}
