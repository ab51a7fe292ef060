import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyBlock } from "@/components/ui/copy-block";
import { Dialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";

interface Props {
  handle: string;
  url: string;
  /** How long the link lasts. */
  within: string;
  /** A new member's API token. */
  token?: string | undefined;
  onClose(): void;
}

export function SignInLinkDialog({ handle, url, within, token, onClose }: Props): ReactNode {
  return (
    <Dialog title={`Sign-in link for ${handle}`} onClose={onClose} footer={<Button onClick={onClose}>Done</Button>}>
      <div className="flex flex-col gap-3">
        <p className="text-muted">
          Whoever opens it is signed in as {handle}. It works once, within {within}, and is shown only now.
        </p>
        <CopyBlock text={url} label="the sign-in link" />
        {token && (
          <Disclosure summary="Their token, for the API and the command line">
            <CopyBlock text={token} label="the token" />
          </Disclosure>
        )}
      </div>
    </Dialog>
  );
}
