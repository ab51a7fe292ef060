"use client";

import { useQuery } from "@tanstack/react-query";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { Banners } from "@/components/alerts/banners";
import { LastingToasts } from "@/components/alerts/lasting-toasts";
import { PassingToasts } from "@/components/alerts/passing-toasts";
import { useMessageAlerts } from "@/components/alerts/use-message-alerts";
import { SessionGate } from "@/components/login/session-gate";
import { SignedOut } from "@/components/login/signed-out";
import { NotFound, Opening, Unavailable } from "@/components/login/standalone-page";
import { isCrewfloorError } from "@/lib/contract";
import { OfficeContext, useOffice } from "@/lib/dashboard/office-context";
import { useLiveOffice } from "@/lib/dashboard/use-live-office";
import { Faces } from "./faces";
import { Header } from "./header";
import { SECTIONS } from "./navigation";
import { Panels } from "./panels";

interface Props {
  slug: string;
  children: ReactNode;
}

/** What surrounds every page of an office. Pages render once the office and its viewer are known. */
export function OfficeShell(props: Props): ReactNode {
  return <SessionGate>{() => <OpenOffice {...props} />}</SessionGate>;
}

function OpenOffice({ slug, children }: Props): ReactNode {
  const { value, error, retry } = useLiveOffice(slug);
  const code = isCrewfloorError(error) && error.code;
  if (code === "unauthenticated") return <SignedOut />;
  if (code === "not_found")
    return <NotFound title="No such office">It does not exist, or you are not a member of it.</NotFound>;
  if (error) return <Unavailable error={error} retry={retry} />;
  if (!value) return <Opening />;
  return (
    <OfficeContext value={value}>
      <Faces>
        <div className="flex h-dvh flex-col">
          <header>
            <a
              href="#page"
              className="fixed top-2 left-2 z-50 rounded-md bg-raised px-3 py-1.5 font-medium shadow-pop not-focus:sr-only"
            >
              Skip to the page
            </a>
            <Header />
            <Banners />
          </header>
          <Alerts />
          <main id="page" className="relative min-h-0 flex-1 overflow-y-auto">
            {children}
          </main>
        </div>
        <Panels />
        <PassingToasts />
      </Faces>
    </OfficeContext>
  );
}

/** The lasting toasts, and the tab's title, which carries their news to someone in another tab. */
function Alerts(): ReactNode {
  const { office, queries } = useOffice();
  const [urgent, dismissUrgent] = useMessageAlerts();
  const waiting = useQuery(queries.attention).data?.total;
  const segment = useSelectedLayoutSegment();
  const section = SECTIONS.find((candidate) => candidate.segment === segment)?.label;
  const title = [urgent && "Urgent", section, office.name, "Crewfloor"].filter(Boolean).join(" · ");
  return (
    <>
      <title>{waiting ? `(${waiting}) ${title}` : title}</title>
      <LastingToasts urgent={urgent} onSeen={dismissUrgent} overFloor={segment === null} />
    </>
  );
}
