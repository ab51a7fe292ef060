"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { NewOfficeForm } from "@/components/shell/new-office-form";
import { FormError } from "@/components/ui/field";
import { isTransient } from "@/lib/client";
import type { Session } from "@/lib/contract";
import { openLink } from "@/lib/dashboard/open-link";
import { sessionQuery } from "@/lib/dashboard/queries";
import { useAction } from "@/lib/dashboard/use-action";
import { takeFirstPage } from "@/lib/dashboard/wanted-item";
import { LinkQuestion } from "./link-question";
import { OfficeLinks } from "./office-links";
import { SessionGate } from "./session-gate";
import { Opening, StandalonePage, Unavailable } from "./standalone-page";

/** Spends the sign-in link in the address, if there is one and nobody need be asked, and leads to an office. */
export function FrontDoor(): ReactNode {
  const cache = useQueryClient();
  const [arriving, setArriving] = useState(true);
  const enter = (session: Session | null): void => void (session && cache.setQueryData(sessionQuery.queryKey, session));
  const link = useAction(openLink, { inline: true, onDone: enter });
  const { mutateAsync, variables: code, error } = link;

  useEffect(() => {
    async function arrive(): Promise<void> {
      const code = location.hash.slice(1);
      // The secret leaves the address at once, so that it is neither kept in the history nor spent twice.
      history.replaceState(history.state, "", location.pathname);
      if (code) await Promise.allSettled([mutateAsync(code)]);
      setArriving(false);
    }
    void arrive();
    // Pasting a link over this page changes only the fragment.
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, [mutateAsync]);

  if (arriving || link.isPending) return <Opening />;
  if (code && error && isTransient(error)) return <Unavailable error={error} retry={() => link.mutate(code)} />;
  if (code && link.data === null) {
    function answer(session: Session | null): void {
      enter(session);
      link.reset();
    }
    return <LinkQuestion key={code} code={code} onAnswer={answer} />;
  }
  return <SessionGate refusal={error}>{(session) => <Onward session={session} refusal={error} />}</SessionGate>;
}

function Onward({ session: { office, owner }, refusal }: { session: Session; refusal: Error | null }): ReactNode {
  const router = useRouter();
  useEffect(() => {
    if (office && !refusal) router.replace(takeFirstPage(office, owner));
  }, [router, office, owner, refusal]);

  if (!office) {
    return (
      <StandalonePage title="No office yet">
        {owner ? (
          <NewOfficeForm />
        ) : (
          <p className="text-muted">You are signed in, but belong to no office. Ask an admin to invite you.</p>
        )}
      </StandalonePage>
    );
  }
  if (!refusal) return <Opening />;
  return (
    <StandalonePage title="You are still signed in">
      <FormError error={refusal} />
      <OfficeLinks />
    </StandalonePage>
  );
}
