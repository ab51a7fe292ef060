"use client";

import type { ReactNode } from "react";
import { PageHeader } from "@/components/page/page-header";
import { type PageTab, PageTabs } from "@/components/page/page-tabs";
import { useOffice } from "@/lib/dashboard/office-context";

const TABS: PageTab[] = [
  { segment: null, label: "Messages" },
  { segment: "charts", label: "Charts" },
  { segment: "dead-letters", label: "Dead letters" },
  { segment: "approvals", label: "Approvals" },
  { segment: "audit", label: "Audit log" },
];

export function HistoryLayout({ children }: { children: ReactNode }): ReactNode {
  const { path } = useOffice();
  return (
    <>
      <PageHeader title="History">
        <PageTabs label="History" base={`${path}/history`} tabs={TABS} />
      </PageHeader>
      {children}
    </>
  );
}
