import type { ReactNode } from "react";
import { CopyBlock } from "@/components/ui/copy-block";
import { Tabs } from "@/components/ui/tabs";
import { mcpSetup } from "@/lib/client";
import { useOffice } from "@/lib/dashboard/office-context";

/** Lines to paste that connect a script or an agent CLI with a new token. */
export function ConnectLines({ token }: { token: string }): ReactNode {
  const { slug } = useOffice();
  const curl = [
    `curl ${location.origin}/api/offices/${slug}/messages`,
    `-H "Authorization: Bearer ${token}"`,
    `-d '{"content": "Hello, everyone"}'`,
  ].join(" \\\n  ");
  const lines = [{ name: "curl", command: curl }, ...mcpSetup({ url: location.origin, token })];
  const tabs = lines.map(({ name, command }) => [
    name,
    <CopyBlock key={name} text={command} label={`the ${name} line`} />,
  ]);
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Tabs
        label="Ways to connect"
        tabs={{ ...Object.fromEntries(tabs), Token: <CopyBlock text={token} label="the token" /> }}
      />
      <p className="text-muted text-xs">The token is shown only now. Whoever holds it can act as this agent.</p>
    </div>
  );
}
