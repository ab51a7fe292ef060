"use client";

import type { ReactNode } from "react";
import { Unavailable } from "@/components/login/standalone-page";

/** Reloading also mends the usual cause: a server upgraded under an open tab, whose old scripts are gone. */
export default function ErrorPage({ error }: { error: Error }): ReactNode {
  return <Unavailable error={error} retry={() => location.reload()} />;
}
