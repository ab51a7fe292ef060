import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Session } from "@/lib/contract";
import { sessionQuery } from "@/lib/dashboard/queries";
import { SignedOut } from "./signed-out";
import { Opening, Unavailable } from "./standalone-page";

/** Shows its content only to someone who is signed in. `refusal` is why a sign-in has just failed. */
export function SessionGate({
  refusal,
  children,
}: {
  refusal?: Error | null;
  children(session: Session): ReactNode;
}): ReactNode {
  const { data: session, error, refetch } = useQuery(sessionQuery);
  if (!session) return error ? <Unavailable error={error} retry={refetch} /> : <Opening />;
  return session.signed_in ? children(session) : <SignedOut error={refusal} />;
}
