import type { ReactNode } from "react";
import { CopyBlock } from "@/components/ui/copy-block";
import { FormError } from "@/components/ui/field";
import { StandalonePage } from "./standalone-page";

/** Says how to sign in and, if a link was just refused, why. */
export function SignedOut({ error }: { error?: Error | null }): ReactNode {
  return (
    <StandalonePage title="Sign in">
      <FormError error={error} />
      <p className="text-muted">
        Open the sign-in link that the server printed when it started. A link works once; for a new one, run this on the
        server:
      </p>
      <CopyBlock text="crewfloor login" label="the command" />
      <p className="text-muted text-xs">
        In a checkout, that is <code>node bin/crewfloor.mjs login</code>. If you were invited, ask an admin of your
        office for a new link.
      </p>
    </StandalonePage>
  );
}
