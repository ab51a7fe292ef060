import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { CopyBlock } from "@/components/ui/copy-block";
import { FormError } from "@/components/ui/field";
import { sessionQuery } from "@/lib/dashboard/queries";
import { rememberWantedItem } from "@/lib/dashboard/wanted-item";
import { LinkForm } from "./link-form";
import { PasswordForm } from "./password-form";
import { StandalonePage } from "./standalone-page";

/** Says how to sign in and, if a link was just refused or an office just lost, why. */
export function SignedOut({ error }: { error?: Error | string | null | undefined }): ReactNode {
  const hasPasswords = useQuery(sessionQuery).data?.supabase;
  useEffect(rememberWantedItem, []);
  return (
    <StandalonePage title="Sign in">
      <FormError error={error} />
      {hasPasswords && (
        <div className="border-b pb-4">
          <PasswordForm />
        </div>
      )}
      <p className="text-muted">
        {hasPasswords ? "Or open" : "Open"} the sign-in link that the server printed when it started. A link works once;
        for a new one, run this on the server:
      </p>
      <CopyBlock text="crewfloor login" label="the command" />
      <p className="text-muted text-xs">
        In a checkout, that is <code>node bin/crewfloor.mjs login</code>. If you were invited, ask an admin of your
        office for a new link.
      </p>
      <LinkForm />
    </StandalonePage>
  );
}
