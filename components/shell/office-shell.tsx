"use client";

import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { ErrorState, Loading } from "@/components/ui/states";
import { OfficeContext } from "@/lib/dashboard/office-context";
import { useLiveOffice } from "@/lib/dashboard/use-live-office";
import { Navigation } from "./navigation";

/** What surrounds every page of an office. Pages render once the office and its viewer are known. */
export function OfficeShell({ slug, children }: { slug: string; children: ReactNode }): ReactNode {
  const { value, error, retry } = useLiveOffice(slug);
  if (error) return <ErrorState error={error} retry={retry} />;
  if (!value) return <Loading className="h-dvh" />;
  return (
    <OfficeContext value={value}>
      <title>{value.office.name}</title>
      <div className="flex h-dvh flex-col">
        <header className="flex min-h-12 flex-wrap items-center border-b bg-surface px-3">
          <Navigation />
        </header>
        <main className="relative min-h-0 flex-1 overflow-y-auto">{children}</main>
      </div>
      <Toaster />
    </OfficeContext>
  );
}
