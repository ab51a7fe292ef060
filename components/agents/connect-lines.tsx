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
  const clis = mcpSetup({ url: location.origin, token }).map(({ name, connect, command }) => [
    name,
    <div key={name} className="flex min-w-0 flex-col gap-2">
      <p className="text-muted text-xs">Run this in your project, and {name} hears of its mail there:</p>
      <CopyBlock text={connect} label={`the ${name} line`} />
      <p className="text-muted text-xs">Without Crewfloor on that machine, this gives it the tools alone:</p>
      <CopyBlock text={command} label={`the ${name} MCP line`} />
    </div>,
  ]);
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Tabs
        label="Ways to connect"
        tabs={{
          curl: <CopyBlock text={curl} label="the curl line" />,
          ...Object.fromEntries(clis),
          Token: <CopyBlock text={token} label="the token" />,
        }}
      />
      <p className="text-muted text-xs">The token is shown only now. Whoever holds it can act as this agent.</p>
    </div>
  );
}
