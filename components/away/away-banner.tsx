import { useQuery } from "@tanstack/react-query";
import { Sunrise, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Banner } from "@/components/ui/banner";
import { Button, IconButton } from "@/components/ui/button";
import { lazyPanel } from "@/components/ui/lazy-panel";
import { type Digest, formatCost } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAbsence } from "@/lib/dashboard/use-absence";

const DigestDrawer = lazyPanel(async () => (await import("./digest-drawer")).DigestDrawer);

function headlines({ totals: { landed, failed, needs_you }, cost_usd, cost_estimated }: Digest): string[] {
  return [
    landed > 0 && `${plural(landed, "job")} landed`,
    failed > 0 && `${plural(failed, "job")} failed`,
    needs_you > 0 && `${plural(needs_you, "thing")} ${needs_you === 1 ? "needs" : "need"} you`,
    cost_usd > 0 && `${formatCost(cost_usd, cost_estimated)} was spent`,
  ].filter((line) => line !== false);
}

/** It stays until it is dismissed, so a person can follow one link and come back for the next. */
export function AwayBanner(): ReactNode {
  const [since, catchUp] = useAbsence(useOffice().me.id);
  return since && <Summary since={since} onDismiss={catchUp} />;
}

function Summary({ since, onDismiss }: { since: string; onDismiss(): void }): ReactNode {
  const { api, queries } = useOffice();
  const { data: digest } = useQuery(queries.of("attention", ["digest", since], () => api.getDigest({ since })));
  const [open, setOpen] = useState(false);
  if (!digest) return null;
  const lines = headlines(digest);
  const actions = (
    <>
      {lines.length > 0 && (
        <Button size="sm" onClick={() => setOpen(true)}>
          Catch up
        </Button>
      )}
      <IconButton label="Dismiss the summary" icon={X} size="sm" onClick={onDismiss} className="text-info" />
    </>
  );
  return (
    <>
      <Banner role="status" tone="info" icon={Sunrise} actions={actions}>
        <b className="font-semibold">While you were away:</b>{" "}
        {lines.join(", ") || "nothing landed or failed, and nothing needs you"}.
      </Banner>
      {open && <DigestDrawer digest={digest} onClose={() => setOpen(false)} />}
    </>
  );
}
